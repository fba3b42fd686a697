#pragma once

#include "core/figures/view.h"
#include "core/pipeline/decide.h"
#include "ui/document/worker.h"

namespace cutpoint {

/// What is on screen: keeps the view and the cursor consistent with each other, and rewinds.
class Results : public QObject {
    Q_OBJECT

public:
    /// A pin with the decision that it was pinned at.
    struct GivenPin {
        QString name;
        RunPtr run;
        Decision own;
        bool operator==(const GivenPin&) const = default;
    };

    const View& view() const { return view_; }
    const Cursor& cursor() const { return cursor_; }
    const Verdict& verdict() const { return verdict_; }
    const RunPtr& wholeRun() const { return whole_; }
    std::size_t entry() const;

    void showRun(const RunPtr& run);
    /// A table on which nothing has been trained.
    void showTable(const TablePtr& table, const Recipe& recipe);
    void showSubset(Subset subset);
    void showPins(std::vector<GivenPin> pins);
    void rewind(std::size_t entry);

    /// Many rows of many classes are sorted for a new rule off the UI thread. The last decision stands until then.
    void setDecision(const Decision& decision);
    void select(const Selection& selection);
    void explain(std::optional<Metric> metric);
    void highlight(const Highlight& highlight);
    void reword();

Q_SIGNALS:
    void tableChanged();
    void viewChanged();
    void cursorChanged();
    /// The latest decision could not be followed, for want of memory.
    void failed(const cutpoint::InputError& error);

private:
    void show(const RunPtr& run, const TablePtr& table, const Recipe& recipe);
    /// From a run on show to the same run under another rule.
    using Sorted = std::map<RunPtr, RunPtr>;

    /// The runs on show whose rows are not yet called as a decision says, with the rule that each needs.
    std::map<RunPtr, ClassRule> wantedRules(const Decision& decision) const;
    void followDecision(const Sorted& ready);
    /// Calls the rows of many classes as the cursor's decision says. Returns whether the view changed.
    bool followRule(const Sorted& ready = {});
    void decideAgain();
    void setSelection(std::shared_ptr<const Selection> selection);
    /// Returns whether the selection was made again.
    bool refreshSelection();

    View view_;
    Cursor cursor_;
    Verdict verdict_;
    RunPtr whole_;
    Decision decision_;          ///< the latest; the cursor's may lag behind it
    std::vector<GivenPin> pins_; ///< the view's follow the decision
    std::optional<std::size_t> wantedEntry_;
    Worker rewinder_;
    Worker sorter_;
};

} // namespace cutpoint
