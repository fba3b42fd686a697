#include "ui/style/theme.h"

#include <QApplication>
#include <QComboBox>
#include <QPalette>
#include <QStyle>
#include <QToolTip>

#include <array>

namespace cutpoint {
namespace {

struct Shades {
    QRgb light;
    QRgb dark;
    QRgb grey;
};

// In the order of Ink. Positive rows are orange and negative rows blue; a mistake is the deeper shade of its true
// class. The series follow Okabe and Ito's palette for colour blindness.
constexpr std::array<Shades, 19> inks{{{0x1f2733, 0xe6e9ee, 0x000000},
                                       {0x687385, 0x9aa4b2, 0x666666},
                                       {0x0b7a75, 0x4cc9c0, 0x000000},
                                       {0x7d8799, 0x9aa4b2, 0x909090},
                                       {0x0b7a75, 0x4cc9c0, 0x000000},
                                       {0xe68a1e, 0xf2a444, 0x404040},
                                       {0x3f8fd2, 0x5aa9e6, 0xa0a0a0},
                                       {0xf0a03c, 0xf2a444, 0x686868},
                                       {0x283c96, 0xb9b4ff, 0x303030},
                                       {0xb23a0e, 0xff6b5e, 0x000000},
                                       {0x6fb1e4, 0x4a96d2, 0xa4a4a4},
                                       {0xcc79a7, 0xe393bf, 0x303030},
                                       {0xe69f00, 0xf0b429, 0x808080},
                                       {0x0072b2, 0x56a8e0, 0x505050},
                                       {0xd55e00, 0xf5823c, 0xa0a0a0},
                                       {0x6a4c93, 0xb39ddb, 0x202020},
                                       {0x56b4e9, 0x9ad4f5, 0x707070},
                                       {0x8a8a1e, 0xe0d84a, 0x909090},
                                       {0x009e73, 0x3fcf9f, 0x404040}}};

// Many classes take these in turn. The first two are those of the negative and the positive class.
constexpr std::array<Shades, 10> classInks{{{0x3f8fd2, 0x5aa9e6, 0x909090},
                                            {0xe68a1e, 0xf2a444, 0x303030},
                                            {0x1a9e6e, 0x3fcf9f, 0x686868},
                                            {0xc8353b, 0xff6b6b, 0x000000},
                                            {0x8660b8, 0xb39ddb, 0xa8a8a8},
                                            {0x8c5a3c, 0xc79a76, 0x484848},
                                            {0xe377c2, 0xf4a6dc, 0x808080},
                                            {0x22367e, 0xdfe4ff, 0x181818},
                                            {0xa6a61c, 0xe0d84a, 0x989898},
                                            {0x1cb8c8, 0x6fe6f2, 0x585858}}};

Theme& current() {
    static Theme theme;
    return theme;
}

QPalette paletteOf(const Theme& theme) {
    const bool dark = theme.look == Theme::Look::Dark;
    QPalette palette(QColor(dark ? 0x2f3642 : 0xfbfcfd), QColor(dark ? 0x171b21 : 0xf0f2f5));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.colour(Ink::Text));
        palette.setColor(QPalette::Disabled, role, QColor(dark ? 0x687385 : 0x9aa4b2));
    }
    palette.setColor(QPalette::Base, theme.paper());
    palette.setColor(QPalette::AlternateBase, QColor(dark ? 0x272d37 : 0xf6f7f9));
    palette.setColor(QPalette::ToolTipBase, theme.paper());
    palette.setColor(QPalette::PlaceholderText, theme.colour(Ink::Muted));
    palette.setColor(QPalette::Mid, QColor(dark ? 0x3a4250 : 0xd9dde4));
    palette.setColor(QPalette::Highlight, theme.colour(Ink::Accent));
    palette.setColor(QPalette::HighlightedText, theme.paper());
    palette.setColor(QPalette::Link, theme.colour(Ink::Accent));
    return palette;
}

} // namespace

QColor Theme::colour(Ink ink) const {
    const Shades& shades =
        ink < Ink::Class ? inks.at(static_cast<std::size_t>(ink)) : classInks[classOf(ink) % classInks.size()];
    return {look == Look::Light ? shades.light : look == Look::Dark ? shades.dark : shades.grey};
}

QColor Theme::paper() const {
    return {look == Look::Dark ? 0x20252dU : 0xffffffU};
}

QColor Theme::grid() const {
    return {look == Look::Dark ? 0x323945U : 0xeaeaeaU};
}

const Theme& screenTheme() {
    return current();
}

void setScreenTheme(const Theme& theme) {
    current() = theme;
    // Fusion takes its colours from the palette on every platform.
    if (QApplication::style()->name() != "fusion")
        QApplication::setStyle("fusion");
    QApplication::setPalette(paletteOf(theme));
    QToolTip::setPalette(QApplication::palette());
    QFont font = QApplication::font();
    font.setPixelSize(theme.textSize);
    QApplication::setFont(font);
    QToolTip::setFont(font);
    // A combo box keeps its least size until its style changes. Posting lets the new font reach it first.
    for (QWidget* widget : QApplication::allWidgets())
        if (qobject_cast<QComboBox*>(widget))
            QApplication::postEvent(widget, new QEvent(QEvent::StyleChange));
}

QString asPlainText(const QString& text) {
    return "<span style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</span>";
}

} // namespace cutpoint
