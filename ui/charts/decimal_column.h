#pragma once

#include <QFontMetricsF>

namespace cutpoint {

/// Lines a column of numbers up on their decimal points; of "2.56 (1.16 to 5.62)", on the first.
class DecimalColumn {
public:
    /// Makes room for a cell.
    void add(const QString& text, const QFontMetricsF& metrics);
    double width() const { return std::max(head_ + tail_, words_); }
    /// The space to leave after a cell that is set to the right.
    double spaceAfter(const QString& text, const QFontMetricsF& metrics) const;

private:
    double head_ = 0;  ///< the widest text before the point
    double tail_ = 0;  ///< and from it on
    double words_ = 0; ///< the widest text without a digit
};

} // namespace cutpoint
