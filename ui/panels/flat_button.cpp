#include "ui/panels/flat_button.h"

#include "ui/charts/canvas.h"
#include "ui/charts/text_block.h"
#include "ui/style/widgets.h"

#include <QMenu>
#include <QPainterPath>

#include <cmath>

namespace cutpoint {
namespace {

/// In a square of 16 units.
QPainterPath drawingOf(FlatButton::Look look) {
    QPainterPath path;
    const auto add = [&path](const QPolygonF& line) { path.addPolygon(line); };
    if (look == FlatButton::Look::Copy) {
        path.addRoundedRect(5.5, 5.5, 8, 8, 1.5, 1.5);
        add({{2.5, 10.5}, {2.5, 3.5}, {3.5, 2.5}, {10.5, 2.5}});
    } else if (look == FlatButton::Look::Save) {
        add({{8, 2.5}, {8, 10}});
        add({{5, 7.2}, {8, 10.2}, {11, 7.2}});
        add({{2.5, 10.5}, {2.5, 13.5}, {13.5, 13.5}, {13.5, 10.5}});
    } else if (look == FlatButton::Look::Options) {
        for (const QPointF knob : {QPointF(5.5, 4.5), QPointF(10.5, 11.5)}) {
            add({{2, knob.y()}, knob - QPointF(2, 0)});
            add({knob + QPointF(2, 0), {14, knob.y()}});
            path.addEllipse(knob, 2, 2);
        }
    } else {
        add({{2.5, 13.5}, {3.3, 10}, {10.8, 2.5}, {13.5, 5.2}, {6, 12.7}, {2.5, 13.5}});
        add({{9, 4.3}, {11.7, 7}});
    }
    return path;
}

} // namespace

FlatButton::FlatButton(Look look, const QString& label, QWidget* parent) : QToolButton(parent), look_(look) {
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setLabel(label);
}

void FlatButton::setLabel(const QString& label) {
    label_ = label.simplified();
    setText(asButtonText(label_));
    setAccessibleName(label_);
    if (!hasWords())
        setToolTip(label_);
}

void FlatButton::setMenuFiller(const std::function<void(QMenu&)>& fill) {
    auto* const menu = new QMenu(this);
    setMenu(menu);
    setPopupMode(InstantPopup);
    connect(menu, &QMenu::aboutToShow, this, [menu, fill] {
        menu->clear();
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        fill(*menu);
    });
}

QFont FlatButton::labelFont() const {
    const int size = screenTheme().textSize;
    return look_ == Look::Title ? chartFont(size, true) : chartFont(finePrint(size));
}

double FlatButton::margins() const {
    return (menu() ? 1.7 : 0.8) * screenTheme().textSize;
}

QSize FlatButton::sizeHint() const {
    const double height = screenTheme().textSize + 10;
    const double words = QFontMetricsF(labelFont()).horizontalAdvance(label_) + margins();
    return QSizeF(hasWords() ? std::ceil(words) : height, height).toSize();
}

void FlatButton::paintEvent(QPaintEvent*) {
    const Theme& theme = screenTheme();
    const double em = theme.textSize;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool lit = underMouse() || isDown();
    painter.setPen(hasFocus() ? QPen(theme.colour(Ink::Accent)) : QPen(Qt::NoPen));
    painter.setBrush(isChecked() ? QBrush(areaColour(theme, Ink::Accent)) : lit ? QBrush(theme.grid()) : QBrush());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);

    const QColor colour = theme.colour(isChecked()                   ? Ink::Accent
                                       : lit || look_ == Look::Title ? Ink::Text
                                                                     : Ink::Muted);
    painter.setBrush(Qt::NoBrush);
    if (hasWords()) {
        // In a button narrower than it asked to be, the words get smaller, and then are elided.
        QFont font = labelFont();
        const double room = width() - margins() + 1;
        for (const int least = 3 * font.pixelSize() / 4;
             font.pixelSize() > least && QFontMetricsF(font).horizontalAdvance(label_) > room;)
            font.setPixelSize(font.pixelSize() - 1);
        TextBlock(QFontMetricsF(font).elidedText(label_, Qt::ElideRight, room), font, 1e5)
            .paint(painter, {0.4 * em, 0, 0, 1.0 * height()}, Qt::AlignVCenter, colour);
        painter.translate(width() - 0.7 * em, height() / 2.0 + 0.5);
        painter.scale(theme.scale(), theme.scale());
        painter.setPen(QPen(theme.colour(Ink::Muted), 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        if (menu())
            painter.drawPolyline(QPolygonF{{-2.8, -1.4}, {0, 1.4}, {2.8, -1.4}});
        return;
    }
    painter.translate(QPoint(width() / 2, height() / 2));
    painter.scale(theme.scale(), theme.scale());
    painter.translate(-8, -8);
    painter.strokePath(drawingOf(look_), QPen(colour, 1.1, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

} // namespace cutpoint
