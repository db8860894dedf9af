#pragma once

#include <filesystem>
#include <vector>

namespace fairsweep {

// The places in a local stack's home that its client, server and worker must agree on.
struct LocalHome {
  // Of PrivateCopy. Empty with no home.
  std::filesystem::path copies() const { return path.empty() ? path : path / "sweeps"; }
  std::filesystem::path cache() const { return path / "worker" / "cache"; }

  std::vector<std::filesystem::path> logs() const {
    return {path / "postgres/postgres.log", path / "server/server.log", path / "worker/worker.log"};
  }
  // The home itself may hold users' files too.
  std::vector<std::filesystem::path> folders() const {
    return {path / "postgres", path / "server", path / "worker", path / "shared", copies()};
  }

  // Empty for a server or worker that is not the local stack's.
  std::filesystem::path path;
};

// Where a worker with this cache keeps FileHashes.
inline std::filesystem::path MemosIn(const std::filesystem::path& cache) {
  return cache / "hashes";
}

}  // namespace fairsweep
