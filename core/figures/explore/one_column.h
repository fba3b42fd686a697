#pragma once

#include "core/figures/explore/exploration.h"

// What the figures of one column against the label have in common.

namespace cutpoint {

/// The key of the option that names the column, and the link between the panels that share it.
inline constexpr QLatin1String exploredColumnKey("column");

/// At first, the strongest.
OptionSpec exploredColumnOption(const View& view, const Options& chosen);

struct NamedLevels {
    QStringList names;
    CrossTable table;

    /// No more than `most`, in their order: the rarest are merged into a last level.
    NamedLevels limitedTo(std::size_t most) const;
    /// Each name with its number of rows.
    QStringList namesWithCounts() const;
    /// A row of counts for each level.
    Sheet sheet(const QString& heading, const QStringList& classNames) const;
};

/// A bar for each level, divided into its shares of the `parts`.
Figure stackedShares(const NamedLevels& bars, const QStringList& parts, const std::function<Ink(int)>& inkOfPart);

} // namespace cutpoint
