#pragma once

#include "core/project/project.h"

#include <QUndoCommand>

namespace cutpoint {

struct KeptRun {
    /// Empty until the recipe has been trained, and null if that failed. Shared with the undo history.
    using Slot = std::optional<RunPtr>;

    PinnedRecipe pin;
    std::shared_ptr<Slot> slot = std::make_shared<Slot>();
    bool operator==(const KeptRun&) const = default;
};

/// All that undo restores.
struct Work {
    Experiment experiment;
    std::vector<KeptRun> pins;
    bool operator==(const Work&) const = default;
};

/// The one undo command. Successive changes with the same merge key become one.
class Change : public QUndoCommand {
public:
    Change(Work before, Work after, std::function<void(const Work&)> adopt, const QString& text, QString mergeKey)
        : QUndoCommand(text), before_(std::move(before)), after_(std::move(after)), adopt_(std::move(adopt)),
          mergeKey_(std::move(mergeKey)) {}

    void undo() override { adopt_(before_); }
    void redo() override { adopt_(after_); }
    int id() const override { return mergeKey_.isEmpty() ? -1 : 0; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto* next = static_cast<const Change*>(command);
        if (next->mergeKey_ != mergeKey_)
            return false;
        after_ = next->after_;
        return true;
    }

private:
    Work before_;
    Work after_;
    std::function<void(const Work&)> adopt_;
    QString mergeKey_;
};

} // namespace cutpoint
