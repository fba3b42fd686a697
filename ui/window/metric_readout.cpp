#include "ui/window/metric_readout.h"

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/figures/many_classes.h"
#include "ui/document/document.h"
#include "ui/panels/view_state.h"
#include "ui/style/theme.h"

#include <QEvent>
#include <QPainter>

namespace cutpoint {
namespace {

QFont emphasised(QFont font) {
    font.setWeight(QFont::DemiBold);
    return font;
}

} // namespace

MetricReadout::MetricReadout(Document& document, const ViewState& viewState, Metric metric, QString label,
                             QWidget* parent)
    : QWidget(parent), document_(document), viewState_(viewState), metric_(metric), label_(std::move(label)) {
    setObjectName("metric." + info(metric).key);
    setAccessibleName(info(metric).label);
    setFocusPolicy(Qt::TabFocus);
    connect(&document, &Document::viewChanged, this, &MetricReadout::refresh);
    connect(&document, &Document::cursorChanged, this, &MetricReadout::refresh);
    connect(&viewState, &ViewState::resultsHiddenChanged, this, &MetricReadout::refresh);
    connect(&viewState, &ViewState::presentingChanged, this, &QWidget::updateGeometry);
    refresh();
}

QSize MetricReadout::sizeHint() const {
    const int width = fontMetrics().horizontalAdvance(worded(label_) + ' ') +
                      QFontMetrics(emphasised(font())).horizontalAdvance(formatPercent(1));
    // Presenting leaves out the second line.
    return {width, (viewState_.presenting() ? 1 : 2) * fontMetrics().height() + 2};
}

void MetricReadout::refresh() {
    const View& view = document_.view();
    value_ = viewState_.resultsHidden() ? "?" : "–";
    detail_.clear();
    if (view.run && !viewState_.resultsHidden()) {
        const ScoredRows& rows = *view.run->rows(view.subset);
        const Threshold& threshold = document_.cursor().threshold;
        const Confusion counts = rows.countsAt(threshold);
        const std::optional<double> value = rows.metricAt(metric_, threshold);
        value_ = info(metric_).isShare ? formatPercent(value) : formatFixed(value, 3);
        if (document_.cursor().explained == metric_)
            detail_ = arithmeticOf(metric_, rows, threshold);
        else if (metric_ == Metric::BaselineAccuracy && rows.many)
            detail_ = tr("always %1")
                          .arg(isolated(view.run->data->label.classNames().at(rows.matrixAt(threshold).commonest())));
        else if (metric_ == Metric::BaselineAccuracy)
            detail_ = counts.tp + counts.fn > counts.tn + counts.fp ? tr("always positive") : tr("always negative");
        else if (const std::optional<Interval> interval = rows.intervalAt(metric_, threshold))
            detail_ = tr("%1 to %2").arg(formatFixed(100 * interval->low, 1), formatPercent(interval->high));
    }
    setAccessibleDescription(value_);
    const QString meaning = info(metric_).help + ' ' + tr("Any range below it is its 95% interval.");
    setToolTip(asPlainText(document_.cursor().explained == metric_ ? detail_ + '\n' + meaning : meaning));
    update();
}

bool MetricReadout::event(QEvent* event) {
    if (event->type() == QEvent::Enter || event->type() == QEvent::FocusIn)
        document_.explain(metric_);
    else if ((event->type() == QEvent::Leave || event->type() == QEvent::FocusOut) && isVisible())
        document_.explain({});
    return QWidget::event(event);
}

void MetricReadout::paintEvent(QPaintEvent*) {
    const Theme& theme = screenTheme();
    const bool explained = document_.cursor().explained == metric_;
    const int line = fontMetrics().height();
    const int baseline = fontMetrics().ascent();
    QPainter painter(this);
    painter.setOpacity(document_.outOfDate() ? 0.45 : 1);

    // Long arithmetic and "undefined" shrink rather than being cut.
    const auto write = [&](const QString& text, int left, int bottom) {
        const double fit =
            std::min(1.0, 1.0 * (width() - left) / std::max(1, painter.fontMetrics().horizontalAdvance(text)));
        painter.setTransform(QTransform::fromTranslate(left, bottom).scale(fit, fit));
        painter.drawText(0, 0, text);
    };
    painter.setPen(theme.colour(explained ? Ink::Accent : Ink::Muted));
    write(detail_, 0, line + 2 + baseline);
    painter.setPen(theme.colour(explained ? Ink::Accent : Ink::Text));
    write(worded(label_), 0, baseline);
    painter.setFont(emphasised(font()));
    write(value_, fontMetrics().horizontalAdvance(worded(label_) + ' '), baseline);
}

} // namespace cutpoint
