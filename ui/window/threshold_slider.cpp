#include "ui/window/threshold_slider.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "ui/document/document.h"
#include "ui/panels/view_state.h"
#include "ui/style/theme.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace cutpoint {
namespace {

constexpr int sliderSteps = 1000;

} // namespace

ThresholdSlider::ThresholdSlider(Document& document, const ViewState& viewState, QWidget* parent)
    : QAbstractSlider(parent), document_(document), viewState_(viewState) {
    setObjectName("thresholdSlider");
    setAccessibleName(tr("Threshold"));
    setOrientation(Qt::Horizontal);
    setRange(0, sliderSteps);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::SizeHorCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&document, &Document::viewChanged, this, &ThresholdSlider::followView);
    connect(&document, &Document::cursorChanged, this, &ThresholdSlider::followCursor);
    connect(&viewState, &ViewState::resultsHiddenChanged, this, qOverload<>(&QWidget::update));
    // Screen readers set the value.
    connect(this, &QAbstractSlider::valueChanged, this,
            [this](int step) { moveTo(std::lerp(track_.min, track_.max, 1.0 * step / sliderSteps)); });
    followView();
}

QSize ThresholdSlider::sizeHint() const {
    return {160, 46 + screenTheme().textSize};
}

void ThresholdSlider::followView() {
    const View& view = document_.view();
    track_ = {};
    kind_ = view.run && view.run->train->many ? view.run->rule().kind : ClassRule::Kind::Threshold;
    if (view.run) {
        const ScoredRows& rows = *view.run->rows(view.subset);
        const ThresholdTable& scores = rows.confidences ? *rows.confidences : rows.thresholds;
        track_ = thresholdTrack(scores, scores.size() < 500 ? 50 : 100);
        focusInk_ = classInk(view.run->rule().focus, view.run->data->label.classCount());
    }
    setToolTip(tr("Drag, or press ← and →. Rows to the %1 are called positive. Truly positive rows stand above the "
                  "line and negative rows hang below it; heights are square roots of counts.")
                   .arg(track_.falling ? tr("left") : tr("right")));
    if (kind_ == ClassRule::Kind::Confidence)
        setToolTip(tr("Drag, or press ← and →. Rows to the left are undecided. Rows whose likeliest class is right "
                      "stand above the line, and the others hang below it."));
    else if (view.run && view.run->train->many)
        setToolTip(tr("Drag, or press ← and →, to give the class in focus every row to the right. Its own rows stand "
                      "above the line, and those of other classes hang below it."));
    followCursor();
}

QString ThresholdSlider::key() const {
    return kind_ == ClassRule::Kind::Confidence ? keys::thresholdConfidence : keys::thresholdValue;
}

void ThresholdSlider::followCursor() {
    const QSignalBlocker blocker(this);
    const double share = (document_.cursor().threshold - track_.min) / (track_.max - track_.min);
    setValue(qRound(sliderSteps * std::clamp(share, 0.0, 1.0)));
    update();
}

/// Thresholds stay round numbers, which people can read out and type again.
void ThresholdSlider::moveTo(double threshold) {
    const double perUnit = std::pow(10, std::ceil(std::log10(sliderSteps / (track_.max - track_.min)) - 1e-9));
    document_.apply(
        SetField{key(), std::round(std::clamp(threshold, track_.min, track_.max) * perUnit) / perUnit + 0.0});
}

void ThresholdSlider::nudge(int direction, bool fine) {
    moveTo(document_.cursor().threshold + direction * (track_.max - track_.min) / (fine ? sliderSteps : 100));
}

QRectF ThresholdSlider::trackRect() const {
    const double margin = 9 * screenTheme().scale();
    return QRectF(rect()).adjusted(margin + fontMetrics().horizontalAdvance(formatNumber(track_.min, 3)), 2,
                                   -margin - fontMetrics().horizontalAdvance(formatNumber(track_.max, 3)), -2);
}

double ThresholdSlider::xOf(double threshold) const {
    const QRectF area = trackRect();
    return area.left() + area.width() * std::clamp((threshold - track_.min) / (track_.max - track_.min), 0.0, 1.0);
}

Ink ThresholdSlider::barInk(bool above, bool reached) const {
    if (kind_ == ClassRule::Kind::Confidence)
        return !reached ? Ink::Train : above ? Ink::Accent : Ink::FalseNegative;
    if (kind_ == ClassRule::Kind::Likeliest)
        return above ? focusInk_ : Ink::Train;
    return inkOf(outcomeOf(above, reached));
}

void ThresholdSlider::paintHistogram(QPainter& painter, double cut) const {
    const QRectF area = trackRect();
    const double tallest =
        std::max({std::ranges::max(track_.positives), std::ranges::max(track_.negatives), std::size_t{1}});
    const double width = area.width() / track_.positives.size();
    for (const bool positive : {true, false}) {
        const auto& counts = positive ? track_.positives : track_.negatives;
        for (std::size_t bin = 0; bin < counts.size(); ++bin) {
            const double height = std::ceil(std::sqrt(counts[bin] / tallest) * area.height() / 2);
            const double top = std::round(area.center().y()) - (positive ? height : 0);
            const double left = std::round(area.left() + bin * width);
            const double right = std::round(area.left() + (bin + 1) * width) - (width > 4 ? 1 : 0);
            const double split = std::clamp(std::round(cut), left, right);
            painter.fillRect(QRectF(left, top, split - left, height),
                             screenTheme().colour(barInk(positive, track_.falling)));
            painter.fillRect(QRectF(split, top, right - split, height),
                             screenTheme().colour(barInk(positive, !track_.falling)));
        }
    }
}

void ThresholdSlider::paintEvent(QPaintEvent*) {
    const Theme& theme = screenTheme();
    const QRectF area = trackRect();
    const QPointF handle(xOf(document_.cursor().threshold), std::round(area.center().y()));
    QPainter painter(this);
    if (!track_.positives.empty() && !viewState_.resultsHidden())
        paintHistogram(painter, handle.x());
    painter.setPen(theme.colour(Ink::Muted));
    painter.drawLine(QLineF(area.left(), handle.y(), area.right(), handle.y()));
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignVCenter, formatNumber(track_.min, 3));
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignVCenter, formatNumber(track_.max, 3));

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.colour(Ink::Text), 2 * theme.scale(), Qt::SolidLine, Qt::RoundCap));
    if (kind_ != ClassRule::Kind::Likeliest) // which cuts nothing
        painter.drawLine(QLineF(handle.x(), area.top(), handle.x(), area.bottom()));
    painter.setBrush(hasFocus() ? theme.colour(Ink::Accent) : theme.paper());
    painter.drawEllipse(handle, 6.5 * theme.scale(), 6.5 * theme.scale());
}

void ThresholdSlider::mousePressEvent(QMouseEvent* event) {
    document_.endGesture();
    mouseMoveEvent(event);
}

void ThresholdSlider::mouseMoveEvent(QMouseEvent* event) {
    const QRectF area = trackRect();
    if (event->buttons() & Qt::LeftButton)
        moveTo(std::lerp(track_.min, track_.max, (event->position().x() - area.left()) / area.width()));
}

void ThresholdSlider::mouseReleaseEvent(QMouseEvent*) {
    document_.endGesture();
}

// The window handles the arrows wherever the focus is, and Page Up and Page Down belong to lessons.
void ThresholdSlider::keyPressEvent(QKeyEvent* event) {
    event->ignore();
}

void ThresholdSlider::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

} // namespace cutpoint
