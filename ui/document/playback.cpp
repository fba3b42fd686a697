#include "ui/document/playback.h"

#include "ui/document/document.h"
#include "ui/document/trainer.h"

namespace cutpoint {

Playback::Playback(Document& document) : document_(document) {
    setPace(0);
    connect(&replay_, &QTimer::timeout, this, &Playback::advance);
}

bool Playback::isTraining() const {
    return document_.trainer().task() == Trainer::Task::Training;
}

bool Playback::atEnd() const {
    return !document_.wholeRun() || document_.entry() + 1 >= document_.wholeRun()->history.size();
}

bool Playback::isPlaying() const {
    return isTraining() ? !document_.trainer().pacer().paused() : replay_.isActive();
}

void Playback::togglePlaying() {
    if (isTraining()) {
        document_.trainer().pacer().setPaused(isPlaying());
    } else if (replay_.isActive()) {
        replay_.stop();
    } else {
        if (atEnd())
            document_.apply(Rewind{0});
        replay_.start();
    }
    Q_EMIT changed();
}

void Playback::stepForward() {
    replay_.stop();
    if (isTraining() && atEnd())
        document_.trainer().pacer().step();
    else
        document_.apply(Rewind{atEnd() ? 0 : document_.entry() + 1});
    Q_EMIT changed();
}

void Playback::stepBack() {
    replay_.stop();
    document_.apply(Rewind{std::max<std::size_t>(document_.entry(), 1) - 1});
    Q_EMIT changed();
}

void Playback::setPace(double pace) {
    constexpr double replayPace = 10; // a replay at full speed would show nothing
    document_.trainer().pacer().setPace(pace);
    replay_.setInterval(static_cast<int>(1000 / (pace > 0 ? pace : replayPace)));
}

void Playback::advance() {
    if (!isTraining() && !atEnd())
        document_.apply(Rewind{document_.entry() + 1});
    if (isTraining() || atEnd()) {
        replay_.stop();
        Q_EMIT changed();
    }
}

} // namespace cutpoint
