#pragma once

#include "ui/document/playback.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace cutpoint {

/// Train or stop, play, step, speed, and the epoch that is shown.
class TrainingControls : public QWidget {
    Q_OBJECT

public:
    TrainingControls(Document& document, Playback& playback, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    bool offersStop() const;

    Document& document_;
    Playback& playback_;
    QToolButton* train_;
    QToolButton* back_;
    QToolButton* play_;
    QToolButton* forward_;
    QLabel* epoch_;
    const QIcon playIcon_;
    const QIcon pauseIcon_;
};

} // namespace cutpoint
