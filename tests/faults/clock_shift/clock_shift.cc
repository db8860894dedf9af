// For LD_PRELOAD: moves a process's time of day by CLOCK_SHIFT_SECONDS. Time namespaces cannot, as
// they shift only the steady clocks.

#include <dlfcn.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <sys/time.h>

#include <array>
#include <cstdarg>
#include <cstdlib>
#include <ctime>

namespace {

time_t Shift() {
  const char* text = std::getenv("CLOCK_SHIFT_SECONDS");
  return text == nullptr ? 0 : std::strtol(text, nullptr, 10);
}

template <typename Function>
Function* Original(Function*, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

// The kernel keeps the true time, so a deadline by the time of day is shifted back for it. One by a
// steady clock counts from the machine's start, and is far smaller.
timespec ForKernel(timespec deadline) {
  constexpr time_t kYear2001 = 1'000'000'000;
  constexpr time_t kNever = 100 * kYear2001;
  if (deadline.tv_sec > kYear2001 && deadline.tv_sec < kNever) deadline.tv_sec -= Shift();
  return deadline;
}

}  // namespace

// NOLINTBEGIN: the C library dictates these names and types.
extern "C" {

int clock_gettime(clockid_t clock, timespec* now) noexcept {
  static auto* const original = Original(clock_gettime, "clock_gettime");
  const int result = original(clock, now);
  if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE) now->tv_sec += Shift();
  return result;
}

int gettimeofday(timeval* now, void*) noexcept {
  timespec exact{};
  clock_gettime(CLOCK_REALTIME, &exact);
  *now = {.tv_sec = exact.tv_sec, .tv_usec = exact.tv_nsec / 1000};
  return 0;
}

time_t time(time_t* copy) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  if (copy != nullptr) *copy = now.tv_sec;
  return now.tv_sec;
}

int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                           const timespec* deadline) {
  static auto* const original = Original(pthread_cond_timedwait, "pthread_cond_timedwait");
  const timespec shifted = ForKernel(*deadline);
  return original(condition, mutex, &shifted);
}

// Abseil and the C++ library wait on futexes through this.
long syscall(long number, ...) noexcept {
  static auto* const original = Original(syscall, "syscall");
  std::array<long, 6> arguments{};
  va_list list;
  va_start(list, number);
  for (long& argument : arguments) argument = va_arg(list, long);
  va_end(list);
  timespec shifted{};
  if (number == SYS_futex && (arguments[1] & FUTEX_CLOCK_REALTIME) != 0 && arguments[3] != 0) {
    shifted = ForKernel(*reinterpret_cast<const timespec*>(arguments[3]));
    arguments[3] = reinterpret_cast<long>(&shifted);
  }
  const auto [a, b, c, d, e, f] = arguments;
  return original(number, a, b, c, d, e, f);
}
}
// NOLINTEND
