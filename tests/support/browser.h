#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "common/process/process.h"
#include "tests/support/cluster.h"

namespace fairsweep {

// `fairsweep ui` for a cluster, on a free port.
class UiProcess {
 public:
  explicit UiProcess(const Cluster& cluster, const Arguments& more = {});

  // The front page's, which ends in a slash.
  const std::string& address() const { return address_; }
  // "http://127.0.0.1:PORT".
  std::string origin() const { return address_.substr(0, address_.find('/', 7)); }

 private:
  Process process_;
  std::string address_;
};

// Headless Firefox. Steps that fail throw.
class Firefox {
 public:
  // Whether `./dev` has named its environment in FAIRSWEEP_BROWSER.
  static bool IsInstalled();

  Firefox();
  ~Firefox();

  // A method of tests/browser/drive.py and its arguments, as in {"click", "a"}.
  nlohmann::json Do(const nlohmann::json::array_t& order);
  // Of a JavaScript expression.
  nlohmann::json Value(const std::string& expression) { return Do({"value", expression}); }
  // That of the elements which match, or empty.
  std::string Text(const std::string& selector);

 private:
  Process process_;
};

}  // namespace fairsweep
