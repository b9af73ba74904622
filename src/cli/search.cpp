#include <algorithm>
#include <limits>

#include "claims/claim.hpp"
#include "cli/cluster.hpp"
#include "cli/commands.hpp"
#include "cli/long_run_options.hpp"
#include "cli/operands.hpp"
#include "cli/stopping.hpp"

namespace crease::cli {
namespace {

SearchOptions search_options(const Invocation& call, std::string name) {
  SearchOptions options{.name = std::move(name)};
  if (call.has("--seed")) options.seed = call.count("--seed");
  if (call.has("--time-limit")) options.trials = std::numeric_limits<std::int64_t>::max();
  if (call.has("--trials")) options.trials = call.count("--trials");
  return options;
}

bool is_saved_as_network(const std::string& path, const Family& family) {
  const bool is_network_file = extension_of(path) == ".json" || extension_of(path) == ".onnx";
  if (family.kind != Family::Kind::invariant && is_network_file != (family.kind == Family::Kind::network))
    refuse_usage("-o: an instance of {} is saved as {}", family.to_string(),
                 is_network_file ? "a table, such as .csv" : ".json or .onnx");
  return is_network_file;
}

void save_witness(Invocation& call, const Instance& witness) {
  const std::string& path = call.text("-o");
  if (is_saved_as_network(path, witness.family)) {
    call.take(write_network(path, witness.network()));
  } else {
    write_table(path,
                witness.family.kind == Family::Kind::invariant ? witness.arrangement().rows() : witness.rows);
  }
  call.say("wrote {}", path);
}

Exit report_search(Invocation& call, const SearchResult& result, const std::string& meaning = {}) {
  call.report("verdict", to_string(result.verdict));
  call.report("best", result.best);
  call.report("tried", std::size_t{result.tried});
  call.report("skipped", std::size_t{result.skipped});
  call.report("exhausted", result.exhausted);
  if (result.verdict == Verdict::refuted) {
    call.say("refuted: by trial {}, shrunk to this instance of {}", result.tried,
             result.witness->family.to_string());
  } else {
    call.say("undecided: {} in {} trials, of which {} did not apply",
             result.best ? "the best is " + shown(*result.best) : "nothing was found", result.tried,
             result.skipped);
    for (const std::string& swept : result.exhausted) call.say("tried every instance of {}", swept);
    if (result.witness) call.say("the best instance, in {}:", result.witness->family.to_string());
  }
  if (!result.witness) {
    call.report("witness", Json());
    return Exit::undecided;
  }
  Json witness = Json().set("family", result.witness->family.to_string()).set("rows", result.witness->rows);
  for (const Vector& row : result.witness->rows) call.say("  {}", in_full(row));
  if (!meaning.empty()) call.say("that is: {}", meaning);
  call.report("witness", meaning.empty() ? witness : witness.set("meaning", meaning));
  if (call.has("-o") && is_leader()) save_witness(call, *result.witness);
  return result.best ? Exit::done : Exit::refuted;
}

Exit search_claim(Invocation& call) {
  const std::string& id = call.text("[CLAIM-ID]");
  const auto claim = std::ranges::find(claims::catalogue(), id, &claims::Claim::id);
  if (claim == claims::catalogue().end()) refuse_usage("there is no claim '{}'; see crease check --list", id);
  const Printing printing = call.has("--corrected") ? Printing::corrected : Printing::as_printed;
  const claims::Quarry quarry = claims::quarry_for(*claim, printing);
  if (call.has("-o")) is_saved_as_network(call.text("-o"), quarry.family);
  call.report("scope", quarry.scope, quarry.scope);
  SearchOptions options = search_options(call, id + (call.has("--corrected") ? " corrected" : ""));
  if (!call.has("--trials") && !call.has("--time-limit")) options.trials = quarry.usual_trials;
  const SearchResult result =
      find_counterexample(quarry.family, quarry.conjecture, options, call.budget(), long_run_of(call));
  return report_search(call, result, result.witness ? quarry.meaning(*result.witness) : "");
}

Exit run_search(Invocation& call) {
  wait_for_stop();  // the best so far is a result
  if (call.has("[CLAIM-ID]")) {
    call.refuse_options({"--over", "--conjecture", "--maximize", "--box"}, "a claim");
    return search_claim(call);
  }
  if (!call.has("--over") || call.has("--conjecture") == call.has("--maximize") || call.has("--corrected"))
    refuse_usage("give a claim, or --over with either --conjecture or --maximize");
  const Family family = Family::parse(call.text("--over"));
  if (call.has("-o")) is_saved_as_network(call.text("-o"), family);
  if (family.kind != Family::Kind::network && family.kind != Family::Kind::invariant)
    call.refuse_options({"--box"}, "a family without networks");
  const Box box = call.has("--box") ? Box::parse(call.text("--box")) : Box();
  const std::string& formula = call.text(call.has("--maximize") ? "--maximize" : "--conjecture");
  const SearchOptions options = search_options(call, formula + " on " + box.to_string());
  return report_search(call, call.has("--maximize")
                                 ? maximize(family, parse_objective(formula, family, box), options,
                                            call.budget(), long_run_of(call))
                                 : find_counterexample(family, parse_conjecture(formula, family, box),
                                                       options, call.budget(), long_run_of(call)));
}

}  // namespace

Command search_command() {
  return {"search", "Look for a counterexample, or for an instance on which a quantity is large",
          Parameters{
              {"[CLAIM-ID]", "", "A claim of the catalogue; its recorded witness is not used"},
              {"--corrected", "", "Search against the claim's corrected form"},
              {"--over", "FAMILY",
               "network:2-4-4-1, invariant:M,N, arrangement:N,D, points:N,D, histogram:N or numbers:R,C"},
              {"--conjecture", "EXPR", "Such as 'chambers <= 1 + n + binomial(n, 2)'"},
              {"--maximize", "EXPR", "Such as activation_regions"},
              {"--box", "BOX", "Where regions are counted (default: all of R^d)"},
              {"--trials", "N", "The most instances to try (default: 100000, or no limit with --time-limit)"},
              {"--seed", "S", "Default: 0"},
              {"-o", "FILE", "Save the witness: a network as .json or .onnx, anything else as a table"}} +
              long_run_options(),
          run_search};
}

}  // namespace crease::cli
