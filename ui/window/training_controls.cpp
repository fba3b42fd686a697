#include "ui/window/training_controls.h"

#include "ui/document/document.h"
#include "ui/document/trainer.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace cutpoint {

TrainingControls::TrainingControls(Document& document, Playback& playback, QWidget* parent)
    : QWidget(parent), document_(document), playback_(playback), train_(new QToolButton),
      back_(iconButton("step-back", tr("One epoch back (,)"))), play_(iconButton("play", tr("Play or pause (Space)"))),
      forward_(iconButton("step-forward", tr("One epoch forward (.)"))), epoch_(new QLabel),
      playIcon_(themedIcon("play")), pauseIcon_(themedIcon("pause")) {
    auto* speed = new QComboBox;
    speed->addItem(tr("Full speed"), 0);
    for (const int pace : {60, 20, 5, 1})
        speed->addItem(tr("%1 a second").arg(pace), pace);
    speed->setAccessibleName(tr("Speed"));
    speed->setToolTip(tr("Slows training to so many epochs a second. The result is the same."));
    speed->setFocusPolicy(Qt::TabFocus);
    train_->setToolTip(tr("Train (Ctrl+Enter), or stop and keep the model so far (Esc)"));
    train_->setText(tr("Train"));
    fitToText(*train_, tr("Train") + "MM");

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(4, 0, 4, 0);
    layout->setSpacing(2);
    const std::pair<QWidget*, const char*> parts[] = {{train_, "train"}, {back_, "stepBack"},
                                                      {play_, "play"},   {forward_, "stepForward"},
                                                      {speed, "speed"},  {epoch_, "epoch"}};
    for (const auto& [widget, name] : parts) {
        widget->setObjectName(name);
        layout->addWidget(widget);
    }
    epoch_->setIndent(8);
    epoch_->setMinimumWidth(1);
    layout->addStretch();
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);

    connect(train_, &QToolButton::clicked, this, [this] { offersStop() ? document_.stop() : document_.train(); });
    connect(back_, &QToolButton::clicked, &playback, &Playback::stepBack);
    connect(play_, &QToolButton::clicked, &playback, &Playback::togglePlaying);
    connect(forward_, &QToolButton::clicked, &playback, &Playback::stepForward);
    connect(speed, &QComboBox::currentIndexChanged, this,
            [this, speed] { playback_.setPace(speed->currentData().toDouble()); });
    connect(&playback, &Playback::changed, this, &TrainingControls::refresh);
    connect(&document, &Document::statusChanged, this, &TrainingControls::refresh);
    connect(&document, &Document::viewChanged, this, &TrainingControls::refresh);
    refresh();
}

bool TrainingControls::offersStop() const {
    return document_.activity() != Document::Activity::Idle;
}

void TrainingControls::refresh() {
    train_->setText(offersStop() ? tr("Stop") : tr("Train"));
    train_->setAccessibleName(train_->text());
    play_->setIcon(playback_.isPlaying() ? pauseIcon_ : playIcon_);

    const RunPtr& run = document_.wholeRun();
    const bool hasEpochs = run && !run->history.empty();
    for (QToolButton* button : {back_, play_, forward_})
        button->setEnabled(hasEpochs);
    if (!hasEpochs) {
        epoch_->clear();
        return;
    }
    const int shown = run->history[document_.view().run->rewoundTo.value_or(run->history.size() - 1)]->epoch;
    const int last = run->state == Run::State::Training ? run->fit->progress().stepLimit : run->history.back()->epoch;
    const QString numbers = QString("%1/%2").arg(shown).arg(last);
    const QString named = run->fit->family->steps.one + ' ' + numbers;
    const int room = width() - epoch_->x() - epoch_->indent() - layout()->contentsMargins().right();
    epoch_->setText(fontMetrics().horizontalAdvance(named) <= room ? named : numbers);
}

void TrainingControls::resizeEvent(QResizeEvent*) {
    refresh();
}

} // namespace cutpoint
