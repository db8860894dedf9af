#include "worker/trainer/system/durable_files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace fairsweep::trainer {
namespace {

namespace fs = std::filesystem;

class OpenFile {
 public:
  OpenFile(const fs::path& path, int flags)
      : path_(path), descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) Fail();
  }
  ~OpenFile() { close(descriptor_); }

  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  void Write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) Fail();
      if (written > 0) bytes.remove_prefix(written);
    }
  }

  // EINVAL is from a file system that has no syncing for this kind of file.
  void Sync() const {
    if (fsync(descriptor_) != 0 && errno != EINVAL) Fail();
  }

 private:
  [[noreturn]] void Fail() const {
    const std::error_code cause(errno, std::generic_category());
    throw std::system_error(cause, "cannot write " + path_.string());
  }

  fs::path path_;
  int descriptor_;
};

fs::path Hidden(const fs::path& path, const char* suffix) {
  return path.parent_path() / ("." + path.filename().string() + suffix);
}

}  // namespace

void WriteFile(const fs::path& path, std::span<const std::string_view> pieces) {
  const OpenFile file(path, O_WRONLY | O_CREAT | O_TRUNC);
  for (const std::string_view piece : pieces) file.Write(piece);
  file.Sync();
}

void WriteWhole(const fs::path& path, const std::function<void(const fs::path& draft)>& write) {
  const fs::path draft = Hidden(path, ".partial");
  std::error_code ignored;
  try {
    fs::remove_all(draft);  // A killed trainer's.
    write(draft);
    if (fs::is_directory(draft)) {
      OpenFile(draft, O_RDONLY).Sync();
      RemoveWhole(path);  // Renaming replaces a file, but not a folder that holds any.
    }
    fs::rename(draft, path);
    OpenFile(fs::absolute(path).parent_path(), O_RDONLY).Sync();
  } catch (const std::system_error& error) {
    fs::remove_all(draft, ignored);
    // The draft's name would mean nothing to whoever reads this.
    throw std::system_error(error.code(), "cannot write " + path.string());
  } catch (...) {
    fs::remove_all(draft, ignored);
    throw;
  }
}

void RemoveWhole(const fs::path& folder) {
  if (!fs::exists(folder)) return;
  const fs::path doomed = Hidden(folder, ".old");
  fs::remove_all(doomed);
  fs::rename(folder, doomed);
  fs::remove_all(doomed);
}

}  // namespace fairsweep::trainer
