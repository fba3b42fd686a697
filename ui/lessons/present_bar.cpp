#include "ui/lessons/present_bar.h"

#include "ui/document/document.h"
#include "ui/document/playback.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/lesson_widgets.h"
#include "ui/panels/view_state.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace cutpoint {

PresentBar::PresentBar(LessonPlayer& player, Playback& playback, const Document& document, ViewState& viewState)
    : player_(player), playback_(playback), document_(document), viewState_(viewState), hint_(wrappedLabel()),
      answer_(lessonButton("presentAnswer", {}, [&player] { player.toggleAnswer(); })),
      back_(lessonButton("presentBack", tr("Back"), [&player] { player.back(); })),
      forward_(lessonButton("presentForward", {}, [&player] { player.forward(); })),
      play_(lessonButton("presentPlay", {}, [&playback] { playback.togglePlaying(); })) {
    // It is for the presenter, who stands close, so it leaves the room to the panels.
    QFont small;
    small.setPixelSize(15);
    setFont(small);
    hint_->setObjectName("presentHint");
    hint_->setForegroundRole(QPalette::PlaceholderText);
    fitToText(*forward_, tr("Show the answer") + 'M'); // so that Back stays under the mouse
    QPushButton* exit = lessonButton("presentExit", tr("Exit"), [&viewState] { viewState.setPresenting(false); });

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 0, 0, 0);
    layout->addWidget(hint_, 1);
    for (QPushButton* button : {answer_, back_, forward_, play_, exit})
        layout->addWidget(button);

    connect(&player, &LessonPlayer::changed, this, &PresentBar::refresh);
    connect(&playback, &Playback::changed, this, &PresentBar::refresh);
    connect(&document, &Document::statusChanged, this, &PresentBar::refresh);
    connect(&document, &Document::viewChanged, this, &PresentBar::refresh);
    connect(&viewState, &ViewState::presentingChanged, this, &PresentBar::refresh);
    hide();
}

void PresentBar::refresh() {
    setVisible(viewState_.presenting());
    if (!viewState_.presenting())
        return;
    const RunPtr& run = document_.wholeRun();
    const bool plays = run && !run->history.empty();
    play_->setEnabled(plays);
    play_->setText(playback_.isPlaying() ? tr("Pause") : tr("Play"));
    back_->setVisible(player_.isOpen());
    forward_->setVisible(player_.isOpen());
    updateStepButtons(player_, *back_, *forward_, *answer_);

    QStringList keys;
    if (player_.isOpen())
        keys << tr("Page Up, Page Down: steps");
    if (plays)
        keys << tr("Space: play");
    if (!player_.isOpen() || player_.step().slider)
        keys << tr("← →: threshold");
    keys << tr("1–4: enlarge") << tr("H: hide") << tr("Esc: exit");
    hint_->setText(keys.join("  ·  "));
}

} // namespace cutpoint
