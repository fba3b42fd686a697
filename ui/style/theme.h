#pragma once

#include "core/figures/figure.h"

#include <QColor>

namespace cutpoint {

/// Colours and sizes, for the screen and for exports alike.
struct Theme {
    enum class Look { Light, Dark, Greyscale };

    Look look = Look::Light;
    int textSize = 12; ///< in pixels; lines and marks grow with it
    bool transparent = false;

    QColor colour(Ink ink) const;
    QColor paper() const;
    QColor grid() const;
    double scale() const { return textSize / 12.0; }
    bool operator==(const Theme&) const = default;
};

/// The theme of the screen. When it changes, every widget gets a palette or font change event.
const Theme& screenTheme();
void setScreenTheme(const Theme& theme);

/// For the places where Qt guesses at HTML, such as tooltips: shows `text` as it is.
QString asPlainText(const QString& text);

} // namespace cutpoint
