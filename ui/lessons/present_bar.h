#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace cutpoint {

class Document;
class LessonPlayer;
class Playback;
class ViewState;

/// The presenter's buttons and a hint of the keys. It is shown only while presenting.
class PresentBar : public QWidget {
    Q_OBJECT

public:
    PresentBar(LessonPlayer& player, Playback& playback, const Document& document, ViewState& viewState);

private:
    void refresh();

    const LessonPlayer& player_;
    const Playback& playback_;
    const Document& document_;
    const ViewState& viewState_;
    QLabel* hint_;
    QPushButton* answer_;
    QPushButton* back_;
    QPushButton* forward_;
    QPushButton* play_;
};

} // namespace cutpoint
