#include "cli/commands.hpp"
#include "cli/topology_options.hpp"

namespace crease::cli {
namespace {

constexpr std::size_t default_top = 20;
constexpr std::size_t most_drawn = 10'000;

/// The radius to six digits, and its exact square if that is short.
std::string shown_radius(const Rational& squared) {
  constexpr std::size_t longest = 14;
  const std::string decimal = root(Enclosure(squared), 2).upper().to_decimal(6);
  const std::string exact = squared.to_string();
  if (exact.size() > longest) return "~" + decimal;
  return power(Rational::parse(decimal), 2) == squared ? decimal
                                                       : fmt::format("~{} = sqrt({})", decimal, exact);
}

Exit run_persistence(Invocation& call) {
  const AlphaOptions options = alpha_options_of(call, "--max-radius");
  const std::size_t top = call.has("--top") ? call.count("--top") : default_top;
  const AlphaFiltration filtration =
      call.finished(alpha_filtration(load_points(call, "POINTS"), options, call.budget()));
  const std::vector<Bar> bars = filtration.longest_bars(top);
  const auto cycles = call.has("--cycles") ? call.finished(filtration.longest_cycles(top, call.budget()))
                                           : std::vector<std::vector<Simplex>>();
  if (call.has("--list")) list_bars(call.text("--list"), filtration.longest_bars(SIZE_MAX));
  if (call.has("--svg")) write_text(call.text("--svg"), draw_bars(filtration.longest_bars(most_drawn)));

  call.report("bar_counts", filtration.bar_counts(), shown(filtration.bar_counts()));
  if (!bars.empty()) call.say("{:<11}{:<36}{}", "dimension", "radius at birth (~ is rounded)", "at death");
  Json list = Json::list();
  for (std::size_t i = 0; i < bars.size(); ++i) {
    const auto& [dimension, birth, death, alive_at_max_radius] = bars[i];
    Json entry = Json().set("dimension", dimension).set("birth_squared", birth);
    entry.set("death_squared", death || alive_at_max_radius ? Json(death) : "inf")
        .set("alive_at_max_radius", alive_at_max_radius);
    call.say("{:<11}{:<36}{}", dimension, shown_radius(birth),
             death                 ? shown_radius(*death)
             : alive_at_max_radius ? "beyond the greatest radius"
                                   : "never");
    if (!cycles.empty()) {
      Cycle cycle;
      for (const Simplex& simplex : cycles[i]) cycle.terms[simplex] = 1;
      entry.set("cycle", present_cycle(call, cycle, dimension, SimplicialComplex()));
    }
    list.append(entry);
  }
  call.report("bars", list);
  return Exit::done;
}

}  // namespace

Command persistence_command() {
  return {"persistence", "Find the exact barcode of a point cloud, over Z/2",
          Parameters{{"POINTS", "", "A CSV, TSV, XYZ, OFF, PLY or NPY file"},
                     {"--top", "N", "Show the N longest bars (default: 20)"},
                     {"--cycles", "", "Give a cycle for each bar shown; points are numbered from 0"},
                     {"--list", "FILE", "Write every bar as a line of JSON"},
                     {"--svg", "FILE", "Draw the barcode and the diagram"}} +
              point_options("--max-radius", "Stop at this radius; required from 10 dimensions on"),
          run_persistence};
}

}  // namespace crease::cli
