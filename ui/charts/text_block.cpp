#include "ui/charts/text_block.h"

#include <QFontMetricsF>
#include <QGuiApplication>
#include <QPainter>
#include <QTextLayout>

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

/// Returns the size of the lines. They are set closer than fonts ask, since panels are small.
QSizeF breakLines(QTextLayout& layout, double mostWidth) {
    const double pitch = std::round(1.25 * layout.font().pixelSize());
    QSizeF size(0, 0);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(mostWidth);
        const double baseline = size.height() + std::round(0.78 * pitch);
        line.setPosition({0, baseline - line.ascent()});
        size = {std::max(size.width(), line.naturalTextWidth()), size.height() + pitch};
    }
    layout.endLayout();
    return {std::ceil(size.width()), size.height()};
}

/// A name_like_this breaks best at its underscores. The hints that allow it do not stay in the text.
QString brokenAtUnderscores(QTextLayout& layout, double mostWidth) {
    const QChar hint(0x200b);
    const QString hinted = layout.text().replace('_', QString('_') + hint);
    layout.setText(hinted);
    breakLines(layout, mostWidth);
    QStringList lines;
    for (int index = 0; index < layout.lineCount(); ++index)
        lines << hinted.mid(layout.lineAt(index).textStart(), layout.lineAt(index).textLength()).remove(hint).trimmed();
    return lines.join(QChar::LineSeparator);
}

} // namespace

QFont chartFont(int pixels, bool bold) {
    QFont font = QGuiApplication::font();
    font.setPixelSize(pixels);
    font.setBold(bold);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias); // coloured fringes would end up in files
    return font;
}

int finePrint(int textSize) {
    return textSize < 20 ? std::max(smallestText, textSize - 1) : textSize;
}

int readableText(int textSize) {
    return std::min(textSize, std::clamp(2 * textSize / 3, 10, 14));
}

int smallerText(int pixels) {
    return std::max(smallestText, pixels - std::max(1, pixels / 10));
}

QString printable(QString text) {
    std::ranges::replace_if(
        text, [](QChar letter) { return letter.unicode() < ' ' || letter.unicode() >= 0xfffe; }, ' ');
    return text;
}

TextBlock::TextBlock(const QString& text, const QFont& font, double mostWidth) {
    if (text.isEmpty())
        return;
    const QString lines = printable(QString(text).replace('\n', QChar::LineSeparator));
    layout_ = std::make_shared<QTextLayout>(lines, font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout_->setTextOption(option);
    layout_->setCacheEnabled(true);
    mostWidth = std::max<double>(mostWidth, font.pixelSize());
    size_ = breakLines(*layout_, mostWidth);
    if (layout_->lineCount() > 1 && lines.contains('_')) {
        layout_->setText(brokenAtUnderscores(*layout_, mostWidth));
        size_ = breakLines(*layout_, mostWidth);
    }
}

TextBlock TextBlock::fitted(const QString& text, QFont font, QSizeF room) {
    TextBlock block(text, font, room.width());
    const int leastForWords = 2 * font.pixelSize() / 3;
    while (font.pixelSize() > smallestText &&
           (block.height() > room.height() || (block.splitsAWord() && font.pixelSize() > leastForWords))) {
        font.setPixelSize(smallerText(font.pixelSize()));
        block = TextBlock(text, font, room.width());
    }
    return block;
}

TextBlock TextBlock::balanced(const QString& text, const QFont& font, double mostWidth, int mostLines) {
    TextBlock block(text, font, mostWidth);
    if (block.lineCount() > mostLines) {
        const QString lines = block.layout_->text();
        const int last = block.layout_->lineAt(mostLines - 1).textStart();
        const QString rest = lines.mid(last).replace(QChar::LineSeparator, ' ') + u'…';
        QString cut = QFontMetricsF(font).elidedText(rest, Qt::ElideRight, mostWidth - 1);
        // Part of a number would mislead.
        if (const qsizetype space = cut.lastIndexOf(' '); space > 0 && cut != rest)
            cut = cut.left(space) + u'…';
        return {lines.left(last) + cut, font, mostWidth};
    }
    if (block.lineCount() != 2)
        return block;
    // A list of facts breaks best between two of them.
    const QString dot = " · ";
    for (qsizetype at = text.lastIndexOf(dot); at > 0; at = text.lastIndexOf(dot, at - 1))
        if (TextBlock parted(QString(text).replace(at, dot.size(), '\n'), font, mostWidth);
            parted.height() == block.height())
            return parted;
    const double length = block.layout_->lineAt(0).naturalTextWidth() + block.layout_->lineAt(1).naturalTextWidth();
    const TextBlock even(text, font, std::min(mostWidth, length / 2 + 3 * font.pixelSize()));
    return even.height() == block.height() ? even : block;
}

int TextBlock::lineCount() const {
    return layout_ ? layout_->lineCount() : 0;
}

bool TextBlock::splitsAWord() const {
    // Only scripts with capitals put spaces between their words.
    const auto inWord = [](QChar letter) { return letter.isLower() || letter.isUpper() || letter.isDigit(); };
    for (int index = 1; layout_ && index < layout_->lineCount(); ++index) {
        const QString around = layout_->text().mid(layout_->lineAt(index).textStart() - 1, 2);
        if (std::ranges::count_if(around, inWord) == 2)
            return true;
    }
    return false;
}

void TextBlock::paint(QPainter& painter, const QRectF& box, Qt::Alignment alignment, const QColor& colour) const {
    if (!layout_)
        return;
    const double across = alignment.testFlag(Qt::AlignRight) ? 1 : alignment.testFlag(Qt::AlignHCenter) ? 0.5 : 0;
    const double down = alignment.testFlag(Qt::AlignBottom) ? 1 : alignment.testFlag(Qt::AlignVCenter) ? 0.5 : 0;
    const double top = std::round(box.top() + down * (box.height() - height()));
    painter.setPen(colour);
    for (int index = 0; index < layout_->lineCount(); ++index) {
        const QTextLine line = layout_->lineAt(index);
        line.draw(&painter, {std::round(box.left() + across * (box.width() - line.naturalTextWidth())), top});
    }
}

void TextBlock::paintUpwards(QPainter& painter, const QRectF& box, const QColor& colour) const {
    painter.save();
    painter.translate(box.bottomLeft().toPoint());
    painter.rotate(-90);
    paint(painter, {0, 0, box.height(), box.width()}, Qt::AlignCenter, colour);
    painter.restore();
}

} // namespace cutpoint
