#pragma once

#include <QColor>
#include <QFont>
#include <QRectF>

#include <limits>
#include <memory>

class QPainter;
class QTextLayout;

namespace cutpoint {

/// Below this, text is no longer made smaller to fit.
constexpr int smallestText = 7;

/// Unhinted across, so that text measures the same at any scale and in any file.
QFont chartFont(int pixels, bool bold = false);

/// The size of ticks, legends and notes, beside text of this size. Text for a projector is all of one size.
int finePrint(int textSize);

/// The least size to which text of this size shrinks on the screen. In a file, which can be magnified, it goes further.
int readableText(int textSize);

/// The next size to try when text does not fit.
int smallerText(int pixels);

/// With spaces for control characters, which have no glyph and are not allowed in SVG.
QString printable(QString text);

/// Plain text, wrapped to a width. Empty text has no size.
class TextBlock {
public:
    static constexpr int anyLines = std::numeric_limits<int>::max();

    TextBlock() = default;
    TextBlock(const QString& text, const QFont& font, double mostWidth);
    /// In the largest size, up to the font's own, at which it fits the room, with its words whole if it can.
    static TextBlock fitted(const QString& text, QFont font, QSizeF room);
    /// With lines of about one length, for text that is centred. Text that needs more lines ends in an ellipsis.
    static TextBlock balanced(const QString& text, const QFont& font, double mostWidth, int mostLines = anyLines);

    double width() const { return size_.width(); }
    double height() const { return size_.height(); }
    int lineCount() const;
    /// A word was too long for a line.
    bool splitsAWord() const;

    void paint(QPainter& painter, const QRectF& box, Qt::Alignment alignment, const QColor& colour) const;
    /// Turned to read upwards, in the middle of the box.
    void paintUpwards(QPainter& painter, const QRectF& box, const QColor& colour) const;

private:
    std::shared_ptr<QTextLayout> layout_;
    QSizeF size_{0, 0};
};

} // namespace cutpoint
