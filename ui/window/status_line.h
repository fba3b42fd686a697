#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QProgressBar;
class QToolButton;

namespace cutpoint {

class Document;

/// Which rows are shown, which class is positive, and how training is going or how it ended.
class StatusLine : public QWidget {
    Q_OBJECT

public:
    explicit StatusLine(Document& document, QWidget* parent = nullptr);

    /// Names the positive class briefly, so that large text stays on one line.
    void setPresenting(bool presenting);

private:
    void followView();
    void followStatus();
    void followSelection();

    Document& document_;
    bool presenting_ = false;
    QComboBox* subset_;
    QLabel* text_;
    QToolButton* selection_;
    QProgressBar* progress_;
};

} // namespace cutpoint
