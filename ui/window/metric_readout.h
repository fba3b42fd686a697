#pragma once

#include "core/metrics/confusion.h"

#include <QWidget>

namespace cutpoint {

class Document;

/// One metric at the threshold, over its interval. Under the mouse or in focus it shows its arithmetic instead, and
/// lights its cells of the matrix. It paints itself, because a label would lay the window out again at every step.
class MetricReadout : public QWidget {
    Q_OBJECT

public:
    MetricReadout(Document& document, Metric metric, QString label, QWidget* parent = nullptr);

    const QString& value() const { return value_; }
    const QString& detail() const { return detail_; }
    void setResultsHidden(bool hidden);
    /// Leaves out the second line.
    void setBrief(bool brief);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Document& document_;
    Metric metric_;
    QString label_;
    QString value_;
    QString detail_;
    bool resultsHidden_ = false;
    bool brief_ = false;
};

} // namespace cutpoint
