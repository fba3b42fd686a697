#pragma once

#include "core/base/job.h"

#include <QWidget>

#include <optional>

class QComboBox;
class QLabel;
class QProgressBar;
class QToolButton;

namespace cutpoint {

class Document;
class ViewState;

/// Which rows are shown, which class is positive, and how training is going or how it ended.
class StatusLine : public QWidget {
    Q_OBJECT

public:
    StatusLine(Document& document, const ViewState& viewState, QWidget* parent = nullptr);

private:
    void followView();
    void followStatus();
    void followSelection();

    Document& document_;
    const ViewState& viewState_;
    QComboBox* subset_;
    QLabel* text_;
    QToolButton* selection_;
    QProgressBar* progress_;
    std::optional<Stopwatch> busy_; ///< since the document was last idle
};

} // namespace cutpoint
