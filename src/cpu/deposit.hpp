#pragma once

#include "cpu/line_list.hpp"
#include "plan/tile_plan.hpp"

namespace cellray {

/// Adds the lines' wide strips in a band, or their other ones, to one channel's bins, and counts their carries.
void depositLines(const kernel::Canvas& canvas, const BinBand& band, const LineList& lines, bool wide,
                  std::uint32_t* bins, Carries& carried);

}  // namespace cellray
