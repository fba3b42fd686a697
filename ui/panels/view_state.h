#pragma once

#include <QObject>

#include <utility>

namespace cutpoint {

/// The least, in pixels.
constexpr int presentingTextSize = 24;

/// How a window shows its results to a class. Each part of the window follows it; it is neither saved nor undone.
class ViewState : public QObject {
    Q_OBJECT

public:
    /// What is kept from the class until it has guessed.
    enum class Hidden {
        Nothing,
        Numbers,              ///< metrics and captions; the panels keep their pictures
        Results,              ///< the model too: a panel shows only rows, or is covered
        ResultsAndTheirPanels ///< likewise, but a panel that would be covered makes way
    };

    /// A few panels in large text, without controls.
    bool presenting() const { return presenting_; }
    void setPresenting(bool presenting) {
        if (std::exchange(presenting_, presenting) != presenting)
            Q_EMIT presentingChanged();
    }

    Hidden hidden() const { return hidden_; }
    bool resultsHidden() const { return hidden_ != Hidden::Nothing; }
    bool modelHidden() const { return hidden_ >= Hidden::Results; }
    void setResultsHidden(bool hidden) { setHidden(hidden ? Hidden::Results : Hidden::Nothing); }
    void setHidden(Hidden hidden) {
        if (std::exchange(hidden_, hidden) != hidden)
            Q_EMIT resultsHiddenChanged();
    }

Q_SIGNALS:
    void presentingChanged();
    void resultsHiddenChanged();

private:
    bool presenting_ = false;
    Hidden hidden_ = Hidden::Nothing;
};

} // namespace cutpoint
