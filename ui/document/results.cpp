#include "ui/document/results.h"

#include "core/figures/pins.h"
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
    sorter_.cancel();
    cursor_.decision = decision_;
    view_.subgroups = decision_.subgroups;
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

void Results::showPins(std::vector<GivenPin> pins) {
    if (pins == pins_)
        return;
    pins_ = std::move(pins);
    view_.pins.clear();
    for (const auto& [name, run, own] : pins_)
        view_.pins.push_back({name, run, own.confidence ? own.confidence : own.value});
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
    if (std::exchange(decision_, decision) != decision)
        followDecision({});
}

void Results::followDecision(const Sorted& ready) {
    constexpr std::size_t mostScoresAtOnce = 200'000;
    std::map<RunPtr, ClassRule> wanted = wantedRules(decision_);
    std::size_t scores = 0;
    for (const auto& [run, rule] : wanted)
        if (!ready.contains(run) || ready.at(run)->rule() != rule)
            scores +=
                (run->train->rows.size() + (run->test ? run->test->rows.size() : 0)) * run->data->label.classCount();
    if (scores > mostScoresAtOnce) {
        // The task in hand is left to finish, since a drag asks for the same rule again and again.
        if (!sorter_.busy())
            sorter_.start(
                [wanted = std::move(wanted)](const Job& job) {
                    Sorted sorted;
                    for (const auto& [run, rule] : wanted) {
                        job.checkpoint();
                        sorted[run] = withRule(run, rule);
                    }
                    return sorted;
                },
                [this](const Sorted& sorted) { followDecision(sorted); },
                [this](const InputError& error) { Q_EMIT failed(error); });
        return;
    }
    cursor_.decision = decision_;
    const bool otherRule = followRule(ready);
    decideAgain();
    if (std::exchange(view_.subgroups, decision_.subgroups) != decision_.subgroups || otherRule)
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

void Results::reword() {
    decideAgain();
    Q_EMIT viewChanged();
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

std::map<RunPtr, ClassRule> Results::wantedRules(const Decision& decision) const {
    std::map<RunPtr, ClassRule> wanted;
    if (!whole_)
        return wanted;
    for (const RunPtr& run : {whole_, view_.run})
        wanted[run] = classRule(*run, decision);
    for (std::size_t index = 0; index < pins_.size(); ++index)
        wanted[view_.pins[index].run] = ruleOfPin(*view_.pins[index].run, pins_[index].own, *whole_, decision);
    std::erase_if(wanted, [](const auto& each) { return each.first->rule() == each.second; });
    return wanted;
}

bool Results::followRule(const Sorted& ready) {
    Sorted sorted;
    for (const auto& [run, rule] : wantedRules(cursor_.decision))
        sorted[run] = withRule(ready.contains(run) ? ready.at(run) : run, rule);
    const auto follow = [&](RunPtr& run) { run = sorted.contains(run) ? sorted.at(run) : run; };
    follow(whole_);
    follow(view_.run);
    for (Pin& pin : view_.pins)
        follow(pin.run);
    return !sorted.empty();
}

void Results::decideAgain() {
    verdict_ = whole_ ? decide(*whole_, cursor_.decision) : Verdict{cursor_.decision.value.value_or(0.5)};
    if (const std::optional<Warning> misfit = whole_ ? decisionMisfit(*whole_, cursor_.decision) : std::nullopt)
        verdict_.warning = misfit;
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
