#include "tests/chaos/proxy.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"

namespace fairsweep {
namespace {

sockaddr_in Loopback(int port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

Descriptor NewSocket() { return Descriptor(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)); }

}  // namespace

// One relayed connection. A thread for each direction lets a frozen peer block only its own.
struct Proxy::Link {
  Link(Descriptor accepted, Descriptor dialled)
      : caller(std::move(accepted)), server(std::move(dialled)) {}
  ~Link() { End(); }

  // Returns whether it was open.
  bool End() {
    const bool was_open = open.exchange(false);
    shutdown(caller.get(), SHUT_RDWR);
    shutdown(server.get(), SHUT_RDWR);
    return was_open;
  }

  void Relay(int from, int to) {
    const int on = 1;
    setsockopt(to, IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on));
    std::array<char, 1 << 16> buffer{};
    while (true) {
      const ssize_t count = read(from, buffer.data(), buffer.size());
      if (count <= 0) break;
      if (drops_replies && from == server.get()) continue;
      if (send(to, buffer.data(), count, MSG_NOSIGNAL) != count) break;
    }
    End();
  }

  Descriptor caller;
  Descriptor server;
  std::atomic<bool> open = true;
  std::atomic<bool> drops_replies = false;
  std::jthread requests{[this] { Relay(caller.get(), server.get()); }};
  std::jthread replies{[this] { Relay(server.get(), caller.get()); }};
};

Proxy::Proxy() : listener_(NewSocket()) {
  sockaddr_in address = Loopback(0);
  socklen_t size = sizeof(address);
  PCHECK(bind(listener_.get(), reinterpret_cast<sockaddr*>(&address), size) == 0);
  PCHECK(listen(listener_.get(), SOMAXCONN) == 0);
  PCHECK(getsockname(listener_.get(), reinterpret_cast<sockaddr*>(&address), &size) == 0);
  address_ = absl::StrCat("127.0.0.1:", ntohs(address.sin_port));
  acceptor_ = std::jthread([this] { Accept(); });
}

Proxy::~Proxy() { shutdown(listener_.get(), SHUT_RDWR); }

void Proxy::Accept() {
  while (true) {
    Descriptor caller(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    if (caller.get() < 0 && errno == EINVAL) return;  // The listener was shut down.
    const std::scoped_lock lock(mutex_);
    links_.remove_if([](const Link& link) { return !link.open; });
    if (caller.get() < 0 || target_ == 0) continue;
    Descriptor server = NewSocket();
    sockaddr_in target = Loopback(target_);
    if (connect(server.get(), reinterpret_cast<sockaddr*>(&target), sizeof(target)) == 0) {
      links_.emplace_back(std::move(caller), std::move(server));
    }
  }
}

void Proxy::SetTarget(int port) {
  const std::scoped_lock lock(mutex_);
  target_ = port;
}

int Proxy::DropReplies() {
  const std::scoped_lock lock(mutex_);
  int count = 0;
  for (Link& link : links_) count += link.open && !link.drops_replies.exchange(true) ? 1 : 0;
  return count;
}

int Proxy::Cut() {
  const std::scoped_lock lock(mutex_);
  int count = 0;
  for (Link& link : links_) count += link.End() ? 1 : 0;
  return count;
}

}  // namespace fairsweep
