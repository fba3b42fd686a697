#pragma once

#include "core/metrics/confusion.h"

#include <QWidget>

namespace cutpoint {

class Document;
class ViewState;

/// One metric at the threshold, over its interval. Under the mouse or in focus it shows its arithmetic instead, and
/// lights its cells of the matrix. It paints itself, because a label would lay the window out again at every step.
class MetricReadout : public QWidget {
    Q_OBJECT

public:
    MetricReadout(Document& document, const ViewState& viewState, Metric metric, QString label,
                  QWidget* parent = nullptr);

    Metric shown() const { return metric_; }
    const QString& value() const { return value_; }
    const QString& detail() const { return detail_; }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Document& document_;
    const ViewState& viewState_;
    Metric metric_;
    QString label_;
    QString value_;
    QString detail_;
};

} // namespace cutpoint
