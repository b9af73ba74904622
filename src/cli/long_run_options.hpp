// The options of commands that can be resumed and spread over ranks.
#pragma once

#include "cli/command.hpp"

namespace crease::cli {

[[nodiscard]] Parameters long_run_options();
/// Also joins the cluster, if there is one.
[[nodiscard]] LongRun long_run_of(const Invocation& call);
void refuse_in_long_run(const Invocation& call, std::initializer_list<const char*> options);

}  // namespace crease::cli
