#include "ui/charts/ticks.h"

#include "core/base/text.h"

#include <QFontMetricsF>

#include <cmath>

namespace cutpoint {
namespace {

struct TickStep {
    double size = 1;
    int decimals = 0; ///< that tell its multiples apart; negative for tens and more
};

/// The smallest of 1, 2, 2.5 and 5 times a power of ten that is at least `least`.
TickStep roundStep(double least, bool whole) {
    if (whole)
        least = std::max(least, 1.0);
    const int exponent = static_cast<int>(std::floor(std::log10(least)));
    const double unit = std::pow(10.0, exponent);
    for (const double factor : {1.0, 2.0, 2.5, 5.0}) {
        // Quarters read well as 25, but not as 0.25 or 2.5.
        if (factor * unit >= least && (factor != 2.5 || exponent > 0))
            return {factor * unit, factor == 2.5 ? 1 - exponent : -exponent};
    }
    return {10 * unit, -exponent - 1};
}

std::vector<Tick> evenTicks(double low, double high, const TickStep& step) {
    const double largest = std::max(std::abs(low), std::abs(high));
    const bool plain = largest < 1e9 && (step.decimals <= 5 || largest >= 0.01);
    const int digits = std::clamp(static_cast<int>(std::floor(std::log10(largest))) + 1 + step.decimals, 1, 16);
    const auto labelOf = [&](double value) {
        if (largest >= 1e7 && largest < 1e11 && step.decimals <= -5 && value != 0)
            return Text::tr("%1M").arg(formatFixed(value / 1e6, std::max(0, step.decimals + 6)));
        return plain ? formatFixed(value, std::max(0, step.decimals)) : QString::number(value, 'g', digits);
    };
    const double first = std::ceil(low / step.size);
    const int count = static_cast<int>(std::floor(high / step.size) - first) + 1;
    std::vector<Tick> ticks;
    for (int index = 0; index < count; ++index) {
        const double value = (first + index) * step.size + 0.0; // never -0
        ticks.push_back({value, labelOf(value)});
    }
    return ticks;
}

QString powerOfTen(double exponent) {
    if (std::abs(exponent) <= 3)
        return formatNumber(std::pow(10.0, exponent));
    QString text = "10";
    for (const QChar digit : QString::number(exponent))
        text += digit.isDigit() ? QStringLiteral("⁰¹²³⁴⁵⁶⁷⁸⁹").at(digit.digitValue()) : QChar(u'⁻');
    return text;
}

/// On a logarithmic axis, these multiples of each power of ten.
std::vector<Tick> ticksWithinDecades(double low, double high, const std::vector<int>& multiples) {
    std::vector<Tick> ticks;
    for (int exponent = static_cast<int>(std::floor(low)); exponent <= high; ++exponent)
        for (const int multiple : multiples)
            if (const double value = exponent + std::log10(multiple); value >= low && value <= high)
                ticks.push_back({value, formatNumber(multiple * std::pow(10.0, exponent))});
    return ticks;
}

/// `least` is the smallest distance between two ticks.
std::vector<Tick> ticksApart(const Axis& axis, double low, double high, double least) {
    const Axis::Format format = axis.format;
    std::vector<Tick> ticks;
    if (format == Axis::Format::Percent) {
        ticks = evenTicks(100 * low, 100 * high, roundStep(100 * least, false));
        for (Tick& tick : ticks)
            tick = {tick.value / 100, Text::tr("%1%").arg(tick.label)};
    } else if (format != Axis::Format::PowerOfTen) {
        ticks = evenTicks(low, high, roundStep(least, format == Axis::Format::Integer));
    } else if (high - low >= 1 && low >= -3 && high <= 3 && least <= std::log10(3)) {
        ticks = ticksWithinDecades(low, high, least <= std::log10(2) ? std::vector{1, 2, 5} : std::vector{1, 3});
    } else if (std::floor(high) > std::ceil(low) || std::abs(low) > 290) {
        ticks = evenTicks(low, high, roundStep(least, true));
        for (Tick& tick : ticks)
            tick.label = powerOfTen(tick.value);
    } else {
        // Too short for two powers of ten: round numbers, less those that the logarithm crowds together.
        const double top = std::pow(10.0, high);
        const double bottom = std::pow(10.0, low);
        for (const Tick& tick : evenTicks(bottom, top, roundStep((top - bottom) * least / (high - low) / 2, false)))
            if (ticks.empty() || std::log10(tick.value) - ticks.back().value >= least)
                ticks.push_back({std::log10(tick.value), tick.label});
    }
    for (Tick& tick : ticks) {
        if (axis.mirrored && tick.label.startsWith('-'))
            tick.label.remove(0, 1);
        tick.label.replace('-', u'−');
    }
    return ticks;
}

} // namespace

std::vector<Tick> niceTicks(const Axis& axis, const Stretch& stretch, Qt::Orientation orientation, double pixels,
                            const QFont& font) {
    if (axis.format == Axis::Format::Hidden)
        return {};
    const bool across = orientation == Qt::Horizontal;
    const double em = font.pixelSize();
    const double perPixel = (stretch.high() - stretch.low()) / pixels;
    const auto spaced = [&](double gap) { return ticksApart(axis, stretch.low(), stretch.high(), gap * perPixel); };
    const auto needed = [&](const std::vector<Tick>& ticks) {
        return across ? widestLabel(ticks, font) + em : 1.55 * em;
    };
    const auto fit = [&](const std::vector<Tick>& ticks) {
        return ticks.size() < 2 || (ticks[1].value - ticks[0].value) / perPixel >= needed(ticks);
    };

    double gap = std::max((across ? 3.4 : 2.2) * em, pixels / 11);
    std::vector<Tick> ticks = spaced(gap);
    while (!fit(ticks))
        ticks = spaced(gap *= 1.25);
    // One tick gives no scale, so a short axis may be a little crowded.
    while (ticks.size() < 2 && gap > em)
        if (auto closer = spaced(gap /= 1.25); fit(closer))
            ticks = std::move(closer);
    if (stretch.length() < 0)
        std::ranges::reverse(ticks);
    return ticks;
}

double widestLabel(const std::vector<Tick>& ticks, const QFont& font) {
    const QFontMetricsF metrics(font);
    double widest = 0;
    for (const Tick& tick : ticks)
        widest = std::max(widest, metrics.horizontalAdvance(tick.label));
    return std::ceil(widest);
}

QString describeValue(const Axis& axis, double value) {
    if (!axis.categories.isEmpty())
        return axis.categories.value(std::lround(value));
    if (axis.mirrored)
        value = std::abs(value);
    switch (axis.format) {
    case Axis::Format::Percent:
        return formatPercent(value);
    case Axis::Format::Integer:
        return formatFixed(value, 0);
    case Axis::Format::PowerOfTen:
        return formatNumber(std::pow(10.0, value), 3);
    case Axis::Format::Number:
        return formatNumber(value);
    case Axis::Format::Hidden:
        break;
    }
    return {};
}

} // namespace cutpoint
