#pragma once

#include "core/base/files.h"
#include "core/project/project.h"

#include <QUndoCommand>

namespace cutpoint {

/// The file that some work was opened from or last saved to.
struct DocumentFile {
    QString path;                   ///< of a project, an experiment or a lesson; empty for a bare table
    FileStamp stamp;                ///< as it was then
    std::optional<Project> saved;   ///< what opening it again would give; empty for work that exists nowhere else
    bool isProject = false;         ///< so Save may write to it
    std::vector<PanelState> panels; ///< as they stood when other work took its place
};
/// Shared by all steps of undo from one opening to the next, so that undoing an edit does not undo a save.
using DocumentFilePtr = std::shared_ptr<DocumentFile>;

/// A pin and its run.
struct KeptRun {
    /// Filled in by training, and shared with the undo history so that undo trains no pin again.
    struct Slot {
        RunPtr run; ///< null until it is trained, and if that failed
        bool triedTraining = false;
        bool triedTuning = false; ///< finding the scores that a threshold rule needs
    };

    PinnedRecipe pin;
    std::shared_ptr<Slot> slot = std::make_shared<Slot>();
    bool operator==(const KeptRun&) const = default;
};

/// All that undo restores.
struct Work {
    Experiment experiment;
    std::vector<KeptRun> pins;
    DocumentFilePtr file = std::make_shared<DocumentFile>(DocumentFile{.saved = Project()});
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
