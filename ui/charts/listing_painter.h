#pragma once

#include "ui/charts/listing.h"

namespace cutpoint {

/// Draws a table or a gallery on a page, where nothing scrolls: as much as fits, and a line that says what was left
/// out.
void paintListing(const Canvas& canvas, const Listing& listing, const QRectF& room);

} // namespace cutpoint
