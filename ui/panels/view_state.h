#pragma once

#include <QObject>

#include <utility>

namespace cutpoint {

/// How a window shows its results to a class. Each part of the window follows it; it is neither saved nor undone.
class ViewState : public QObject {
    Q_OBJECT

public:
    /// A few panels in large text, without controls.
    bool presenting() const { return presenting_; }
    void setPresenting(bool presenting) {
        if (std::exchange(presenting_, presenting) != presenting)
            Q_EMIT presentingChanged();
    }

    /// Whatever shows a result is covered, until the class has guessed.
    bool resultsHidden() const { return resultsHidden_; }
    void setResultsHidden(bool hidden) {
        if (std::exchange(resultsHidden_, hidden) != hidden)
            Q_EMIT resultsHiddenChanged();
    }

Q_SIGNALS:
    void presentingChanged();
    void resultsHiddenChanged();

private:
    bool presenting_ = false;
    bool resultsHidden_ = false;
};

} // namespace cutpoint
