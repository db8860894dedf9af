// Serves the landscapes to regret.py, and plays rounds on them with the server's own steering.
// It prints their list, and then answers each line of JSON with another.

#include <iostream>
#include <string>

#include "nlohmann/json.hpp"
#include "tests/server/steering/landscapes/paper_rounds.h"

int main() try {
  using namespace fairsweep;  // NOLINT(google-build-using-namespace)
  std::vector<Landscape> all;
  nlohmann::json list;
  const auto add = [&](const char* group, const std::vector<Landscape>& landscapes) {
    for (const Landscape& one : landscapes) {
      list.push_back({{"index", all.size()},
                      {"group", group},
                      {"dimensions", one.dimensions},
                      {"noise", one.noise},
                      {"best", one.best},
                      {"middling", one.middling}});
      all.push_back(one);
    }
  };
  add("DeepOBS", DeepObsLandscapes());
  add("DeBERTa", DebertaLandscapes());
  add("bowl, 2 ranges", {BowlAround({0.3, 0.6})});
  add("bowl, 4 ranges", {BowlAround({0.3, 0.6, 0.45, 0.7})});
  std::cout << list << '\n' << std::flush;

  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (std::string line; std::getline(std::cin, line);) {
    const nlohmann::json request = nlohmann::json::parse(line);
    const std::span<const Landscape> side(&all.at(request.at("landscape")), 1);
    nlohmann::json reply;
    if (request.contains("point")) {
      reply = side[0].curve(request["point"].get<std::vector<double>>());
    } else {
      const Plan plan = PlanOfRounds(
          side, R"("rounds": {"min": 1, "max": 1}, )" + request.at("tuning").get<std::string>());
      for (int i = 0; i < request.at("repeats"); ++i) {
        const PaperRounds round(plan, side, random);
        reply.push_back({round.TrueScore(0, 0), round.cost - plan.spec.tuning().seeds()});
      }
    }
    std::cout << reply << '\n' << std::flush;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
