#include "worker/daemon/children/write_watch.h"

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <array>
#include <climits>
#include <cstddef>
#include <filesystem>
#include <system_error>
#include <vector>

#include "absl/strings/str_cat.h"

namespace fairsweep {
namespace {

namespace fs = std::filesystem;

// One path that a system call writes, by the positions of its arguments. -1: it has no such one.
struct WritingCall {
  int number;
  int folder;
  int path;
  int flags = -1;
};

constexpr auto kWritingCalls = std::to_array<WritingCall>({
#ifdef SYS_open
    {SYS_open, -1, 0, 1},
    {SYS_creat, -1, 0},
    {SYS_rename, -1, 0},
    {SYS_rename, -1, 1},
    {SYS_link, -1, 1},
    {SYS_symlink, -1, 1},
    {SYS_unlink, -1, 0},
#endif
    {SYS_openat, 0, 1, 2},
    {SYS_renameat, 0, 1},
    {SYS_renameat, 2, 3},
    {SYS_renameat2, 0, 1},
    {SYS_renameat2, 2, 3},
    {SYS_linkat, 2, 3},
    {SYS_symlinkat, 1, 2},
    {SYS_unlinkat, 0, 1},
});

#ifdef __aarch64__
constexpr uint32_t kNativeCalls = AUDIT_ARCH_AARCH64;
#else
constexpr uint32_t kNativeCalls = AUDIT_ARCH_X86_64;
#endif

std::vector<sock_filter> WriteFilter() {
  const auto load = [](size_t offset) {
    return sock_filter{BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<uint32_t>(offset)};
  };
  const auto skip_unless = [](uint16_t test, uint32_t value, uint8_t count) {
    return sock_filter{static_cast<uint16_t>(BPF_JMP | test | BPF_K), 0, count, value};
  };
  constexpr sock_filter kHold = {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_USER_NOTIF};
  constexpr sock_filter kAllow = {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW};
  std::vector<sock_filter> filter = {load(offsetof(seccomp_data, arch)),
                                     {BPF_JMP | BPF_JEQ | BPF_K, 1, 0, kNativeCalls},
                                     kAllow,
                                     load(offsetof(seccomp_data, nr))};
  for (const WritingCall& call : kWritingCalls) {
    if (call.flags < 0) {
      filter.insert(filter.end(), {skip_unless(BPF_JEQ, call.number, 1), kHold});
      continue;
    }
    filter.insert(filter.end(),
                  {skip_unless(BPF_JEQ, call.number, 4),
                   load(offsetof(seccomp_data, args) + sizeof(uint64_t) * call.flags),
                   skip_unless(BPF_JSET, O_WRONLY | O_CREAT | O_TRUNC, 1), kHold, kAllow});
  }
  filter.push_back(kAllow);
  return filter;
}

// With the links among its folders resolved, and for a file that is opened its own too.
fs::path PathIn(const seccomp_notif& held, const WritingCall& call) {
  const fs::path process = absl::StrCat("/proc/", held.pid);
  const Descriptor memory(open((process / "mem").c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, PATH_MAX + 1> text{};
  if (pread(memory.get(), text.data(), PATH_MAX, static_cast<off_t>(held.data.args[call.path])) <=
      0) {
    return {};
  }
  const int folder = call.folder < 0 ? AT_FDCWD : static_cast<int>(held.data.args[call.folder]);
  fs::path path =
      process / (folder == AT_FDCWD ? "cwd" : absl::StrCat("fd/", folder)) / text.data();
  if (!path.has_filename()) path = path.parent_path();
  std::error_code error;
  if (call.flags >= 0) return weakly_canonical(path, error);
  return weakly_canonical(path.parent_path(), error) / path.filename();
}

}  // namespace

void WriteWatch::Install() {
  if (lists_.empty()) return;
  std::vector<sock_filter> filter = WriteFilter();
  const sock_fprog program = {static_cast<uint16_t>(filter.size()), filter.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return;
  // From Linux 5.19, a signal does not fail a call that is being answered.
  constexpr unsigned long kWaitKillable = 1UL << 5;  // NOLINT(google-runtime-int)
  for (const auto more : {kWaitKillable, 0UL}) {
    listener_ = Descriptor(static_cast<int>(syscall(
        SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER | more, &program)));
    if (listener_.is_open()) return;
  }
}

void WriteWatch::Answer(int events) {
  if ((events & POLLIN) == 0) {
    if (events != 0) listener_.Close();  // Nothing that was watched is left.
    return;
  }
  seccomp_notif held{};
  if (ioctl(fd(), SECCOMP_IOCTL_NOTIF_RECV, &held) != 0) return;
  for (const WritingCall& call : kWritingCalls) {
    if (call.number == held.data.nr) Note(PathIn(held, call));
  }
  seccomp_notif_resp answer = {.id = held.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  ioctl(fd(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

void WriteWatch::Note(const std::string& path) {
  for (const auto& [root, list] : lists_) {
    // Python's caches are no part of any path, and must not make it pass for an output.
    const bool is_within =
        path == root || (path.starts_with(root + "/") &&
                         path.find("/__pycache__/", root.size()) == std::string::npos);
    if (!is_within || !noted_.insert(list + path).second) continue;
    Descriptor& file = open_lists_[list];
    if (!file.is_open()) {
      file = Descriptor(open(list.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
      flock(file.get(), LOCK_SH);
    }
    [[maybe_unused]] const ssize_t count = write(file.get(), path.c_str(), path.size() + 1);
  }
}

}  // namespace fairsweep
