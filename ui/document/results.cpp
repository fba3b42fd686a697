#include "ui/document/results.h"

#include "core/pipeline/class_rule.h"
#include "core/pipeline/pipeline.h"

namespace cutpoint {

std::size_t Results::entry() const {
    return wantedEntry_.value_or(whole_ && !whole_->history.empty() ? whole_->history.size() - 1 : 0);
}

void Results::showRun(const RunPtr& run) {
    show(run, run->data->train.table, run->recipe);
}

void Results::showTable(const TablePtr& table, const Recipe& recipe) {
    show(nullptr, table, recipe);
}

void Results::show(const RunPtr& run, const TablePtr& table, const Recipe& recipe) {
    rewinder_.cancel();
    wantedEntry_.reset();
    const bool otherTable = table != view_.table;
    const bool otherRows = !run || !whole_ || run->data != whole_->data;
    whole_ = view_.run = run;
    view_.table = table;
    view_.recipe = recipe;
    if (otherTable || otherRows)
        setSelection(nullptr);
    followRule();
    decideAgain();
    if (otherTable)
        Q_EMIT tableChanged();
    Q_EMIT viewChanged();
    Q_EMIT cursorChanged();
}

void Results::showSubset(Subset subset) {
    if (std::exchange(view_.subset, subset) == subset)
        return;
    setSelection(nullptr);
    Q_EMIT viewChanged();
    Q_EMIT cursorChanged();
}

void Results::showPins(std::vector<Pin> pins) {
    const auto same = [](const Pin& a, const Pin& b) {
        return a.name == b.name && a.run == b.run && a.threshold == b.threshold;
    };
    if (std::ranges::equal(pins, pins_, same))
        return;
    view_.pins = pins_ = std::move(pins);
    followRule();
    Q_EMIT viewChanged();
}

void Results::rewind(std::size_t entry) {
    if (!whole_ || whole_->history.empty())
        return;
    if (entry + 1 >= whole_->history.size()) {
        if (wantedEntry_)
            showRun(RunPtr(whole_));
        return;
    }
    wantedEntry_ = entry;
    // The task in hand is left to finish, so that a quick drag still gets frames.
    if (rewinder_.busy() || view_.run->rewoundTo == entry)
        return;
    rewinder_.start([run = whole_, entry](const Job& job) { return rewound(run, entry, job); },
                    [this](const RunPtr& run) {
                        view_.run = withRuleOf(run, cursor_.decision);
                        const bool reselected = refreshSelection();
                        rewind(*wantedEntry_);
                        Q_EMIT viewChanged();
                        if (reselected)
                            Q_EMIT cursorChanged();
                    },
                    [this](const InputError&) { showRun(RunPtr(whole_)); });
}

void Results::setDecision(const Decision& decision) {
    if (std::exchange(cursor_.decision, decision) == decision)
        return;
    const bool otherRule = followRule();
    decideAgain();
    if (std::exchange(view_.subgroups, decision.subgroups) != decision.subgroups || otherRule)
        Q_EMIT viewChanged();
    Q_EMIT cursorChanged();
}

void Results::select(const Selection& selection) {
    setSelection(selection.rows.empty() ? nullptr : std::make_shared<const Selection>(selection));
    refreshSelection(); // the figure that made it may be of an earlier run
    Q_EMIT cursorChanged();
}

void Results::explain(std::optional<Metric> metric) {
    if (std::exchange(cursor_.explained, metric) != metric)
        Q_EMIT cursorChanged();
}

void Results::highlight(const Highlight& highlight) {
    if (std::exchange(cursor_.highlight, highlight) != highlight)
        Q_EMIT cursorChanged();
}

void Results::setSelection(std::shared_ptr<const Selection> selection) {
    const bool shown =
        selection && !selection->rows.empty() && view_.run && selection->table == view_.run->rows(view_.subset)->table;
    view_.row = shown ? std::optional(selection->rows.front()) : std::nullopt;
    cursor_.selection = std::move(selection);
}

bool Results::followRule() {
    bool changed = false;
    const auto follow = [&](RunPtr& run) {
        const RunPtr before = run;
        run = run ? withRuleOf(run, cursor_.decision) : nullptr;
        changed = changed || run != before;
    };
    const bool rewound = view_.run != whole_;
    follow(whole_);
    if (rewound)
        follow(view_.run);
    else
        view_.run = whole_;
    for (Pin& pin : view_.pins)
        follow(pin.run);
    return changed;
}

void Results::decideAgain() {
    verdict_ = whole_ ? decide(*whole_, cursor_.decision) : Verdict{cursor_.decision.value.value_or(0.5)};
    if (whole_ && !verdict_.warning)
        verdict_.warning = decisionMisfit(*whole_, cursor_.decision);
    cursor_.threshold = verdict_.threshold;
    refreshSelection();
}

/// A selection that becomes empty stays, so that it fills again when the threshold comes back.
bool Results::refreshSelection() {
    if (!cursor_.selection || !cursor_.selection->refresh || !view_.run)
        return false;
    const ScoredRows& rows = *view_.run->rows(view_.subset);
    setSelection(std::make_shared<const Selection>(cursor_.selection->refresh(rows, cursor_.threshold)));
    return true;
}

} // namespace cutpoint
