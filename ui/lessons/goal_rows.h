#pragma once

#include "core/project/goals.h"

#include <QWidget>

namespace cutpoint {

/// The goals of an exercise, a row for each: a metric, a relation and a number.
class GoalRows : public QWidget {
    Q_OBJECT

public:
    GoalRows();

    const std::vector<Goal>& goals() const { return goals_; }
    void setGoals(std::vector<Goal> goals);
    void addGoal();

Q_SIGNALS:
    /// By the user.
    void edited();

private:
    QWidget* makeRow(std::size_t index);

    std::vector<Goal> goals_;
};

} // namespace cutpoint
