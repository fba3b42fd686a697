#pragma once

#include "core/figures/view.h"

namespace cutpoint {

/// The panels once the user has changed one of them. Those that are linked to it take its options; if it has none
/// yet, it takes theirs.
std::vector<PanelState> withLinkedOptions(std::vector<PanelState> panels, std::size_t changed);

} // namespace cutpoint
