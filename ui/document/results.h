#pragma once

#include "core/figures/view.h"
#include "core/pipeline/decide.h"
#include "ui/document/worker.h"

namespace cutpoint {

/// What is on screen: keeps the view and the cursor consistent with each other, and rewinds.
class Results : public QObject {
    Q_OBJECT

public:
    const View& view() const { return view_; }
    const Cursor& cursor() const { return cursor_; }
    const Verdict& verdict() const { return verdict_; }
    const RunPtr& wholeRun() const { return whole_; }
    std::size_t entry() const;

    void showRun(const RunPtr& run);
    /// A table on which nothing has been trained.
    void showTable(const TablePtr& table, const Recipe& recipe);
    void showSubset(Subset subset);
    void showPins(std::vector<Pin> pins);
    void rewind(std::size_t entry);

    void setDecision(const Decision& decision);
    void select(const Selection& selection);
    void explain(std::optional<Metric> metric);
    void highlight(const Highlight& highlight);

Q_SIGNALS:
    void tableChanged();
    void viewChanged();
    void cursorChanged();

private:
    void show(const RunPtr& run, const TablePtr& table, const Recipe& recipe);
    /// Calls the rows of many classes as the decision says. Returns whether the view changed.
    bool followRule();
    void decideAgain();
    void setSelection(std::shared_ptr<const Selection> selection);
    /// Returns whether the selection was made again.
    bool refreshSelection();

    View view_;
    Cursor cursor_;
    Verdict verdict_;
    RunPtr whole_;
    std::vector<Pin> pins_; ///< as given; the view's follow the decision
    std::optional<std::size_t> wantedEntry_;
    Worker rewinder_;
};

} // namespace cutpoint
