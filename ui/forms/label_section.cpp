#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/document/worker.h"
#include "ui/forms/cut_histogram.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/label_facts.h"
#include "ui/forms/picker.h"
#include "ui/forms/sections.h"

#include <QJsonArray>
#include <QStandardItemModel>

#include <cmath>

namespace cutpoint {
namespace {

/// The ways to say which class a row has, in the order of the box that offers them.
enum class Way { Values, Above, Quantile, ZScore, Classes };
constexpr std::array wayKeys{keys::labelPositive, keys::labelAbove, keys::labelAboveQuantile, keys::labelAboveZ,
                             keys::labelClasses};

/// `many` says whether the label, as it was last settled, has more than two classes.
Way wayOf(const LabelSettings& label, bool many) {
    if (!label.classes.empty() || (many && label == LabelSettings{label.column}))
        return Way::Classes;
    return label.above ? Way::Above : label.aboveQuantile ? Way::Quantile : label.aboveZ ? Way::ZScore : Way::Values;
}

/// A cut at a value, as the setting of one way.
double cutSetting(Way way, double cut, const LabelColumnFacts& facts) {
    const auto hundredths = [](double value) { return std::round(100 * value) / 100; };
    if (way == Way::Quantile)
        return std::clamp(hundredths(facts.shareUpTo(cut)), 0.01, 0.99);
    return way == Way::ZScore ? hundredths((cut - facts.numbers.mean) / facts.numbers.deviation) : cut;
}

/// The classes less the values that are not kept, and with a class for each kept value that they lack.
ValuesByClass keeping(ValuesByClass classes, QStringList kept) {
    for (QStringList& values : classes)
        values.removeIf([&](const QString& value) { return kept.removeAll(value) == 0; });
    std::erase(classes, QStringList());
    for (const QString& value : kept)
        classes.push_back({value});
    return classes;
}

/// With the named classes as one, in the place of the first.
ValuesByClass merging(const Label& label, const QStringList& merged) {
    const QStringList names = label.classNames();
    ValuesByClass classes;
    std::optional<std::size_t> first;
    for (std::size_t id = 0; id < label.classes.size(); ++id) {
        const bool merges = merged.contains(names.at(static_cast<qsizetype>(id)));
        if (merges && first) {
            classes[*first] << label.classes[id];
            continue;
        }
        if (merges)
            first = classes.size();
        classes.push_back(label.classes[id]);
    }
    return classes;
}

class LabelSection : public Section {
public:
    LabelSection(Document& document, QWidget* parent)
        : Section(document, field(keys::labelColumn).label,
                  new Picker(identityOf(field(keys::labelColumn)), [this] { return offerColumns(); }), parent),
          column_(findChild<Picker*>()),
          way_(makeComboBox(
              {"label.way", Text::tr("Classes"),
               Text::tr(
                   "Whether rows are positive by their value or by lying above a cut, or each value is a class.")})),
          values_(new Picker(identityOf(field(keys::labelPositive)), [this] { return offerValues(); })),
          kept_(new Picker(identityOf(field(keys::labelClasses)), [this] { return offerKept(); })),
          merged_(new Picker({"label.merge", Text::tr("Merge"), Text::tr("The classes that you tick become one.")},
                             [this] { return offerClasses(); })),
          histogram_(new CutHistogram), balance_(makeNote("label.balance")) {
        addRows();
        connect(column_, &Picker::picked, this, [this](const QStringList& names) { chooseColumn(names.front()); });
        connect(way_, &QComboBox::activated, this, [this](int way) { chooseWay(static_cast<Way>(way)); });
        connect(values_, &Picker::picked, this, [this](const QStringList& names) {
            set(Way::Values, hasManyValues() ? QJsonValue(QJsonArray::fromStringList(names)) : names.front());
        });
        connect(kept_, &Picker::picked, this,
                [this](const QStringList& names) { setClasses(keeping(offered_.classes, names)); });
        connect(merged_, &Picker::picked, this,
                [this](const QStringList& names) { setClasses(merging(offered_, names)); });
        connect(histogram_, &CutHistogram::dragged, this,
                [this](double cut) { set(way(), cutSetting(way(), cut, *facts_.column), true); });
        connect(histogram_, &CutHistogram::released, this, [this] {
            document_.endGesture();
            showFacts(facts_);
        });
        follow(document, this, [this] { ask(); });
        connect(&document, &Document::viewChanged, this, &LabelSection::ask);
    }

private:
    const LabelSettings& settings() const { return document_.experiment().recipe.label; }
    Way way() const { return wayOf(settings(), facts_.label && facts_.label->hasManyClasses()); }
    bool isCut() const { return way() != Way::Values && way() != Way::Classes; }
    bool canBeCut() const { return facts_.column && facts_.column->canBeCut(); }
    bool hasManyValues() const { return facts_.column && facts_.column->values.size() + facts_.testValues.size() > 2; }

    void addRows() {
        way_->addItem(Text::tr("Chosen values"));
        addRow(field(keys::labelPositive).label, {way_},
               [this] { return canBeCut() || hasManyValues() || way() != Way::Values; });
        wayLabel_ = way_->parentWidget()->findChild<QLabel*>();
        addRow(field(keys::labelPositive).label, {values_}, [this] { return way() == Way::Values; });
        valuesLabel_ = values_->parentWidget()->findChild<QLabel*>();
        for (const Way cut : {Way::Above, Way::Quantile, Way::ZScore}) {
            const Key key = wayKeys[static_cast<int>(cut)];
            way_->addItem(field(key).label);
            addRow(Text::tr("Cut"), {makeFieldEditor(document_, key)}, [this, cut] { return way() == cut; });
        }
        way_->addItem(Text::tr("One for each value"));
        addRow(Text::tr("Values"), {kept_}, [this] { return way() == Way::Classes; });
        addRow(Text::tr("Merge"), {merged_}, [this] { return way() == Way::Classes; });
        addRow({}, {histogram_}, [this] { return canBeCut() && isCut(); });
        addRow({}, {balance_});
    }

    void set(Way way, const QJsonValue& value, bool dragging = false) {
        const Key key = wayKeys[static_cast<int>(way)];
        if (this->way() == Way::Classes)
            setLabel(edited(document_.experiment(), key, value).recipe.label, true, key);
        else
            document_.set(key, value, dragging);
    }

    Offer offerColumns() const {
        const TablePtr& table = document_.view().table;
        return {.names = table ? table->names() : QStringList(), .picked = {column_->currentText()}};
    }

    Offer offerValues() const {
        const QStringList positives = facts_.label ? facts_.label->positiveValues : settings().positive;
        Offer offer{.picked = {positives.begin(), positives.end()}, .many = hasManyValues()};
        if (facts_.column)
            for (const ValueCount& value : facts_.column->values) {
                offer.names << value.text;
                offer.details << formatCount(value.count);
            }
        for (const QString& value : facts_.testValues) {
            offer.names << value;
            offer.details << Text::tr("test file");
        }
        return offer;
    }

    /// Each tick of a list counts from the classes as they were when it opened.
    Offer offerKept() {
        offered_ = facts_.label.value_or(Label());
        Offer offer = offerValues();
        offer.many = true;
        offer.picked.clear();
        for (const QStringList& values : offered_.classes)
            offer.picked += QSet<QString>(values.begin(), values.end());
        return offer;
    }

    Offer offerClasses() {
        offered_ = facts_.label.value_or(Label());
        return {.names = offered_.classNames(), .many = true};
    }

    /// Fewer than two classes are only a step on the way to the next choice.
    void setClasses(const ValuesByClass& classes) {
        if (classes.size() >= 2)
            setLabel({.column = offered_.column, .classes = classes}, true, keys::labelClasses);
    }

    /// To or from many classes, the threshold and the class in focus would not suit the new label.
    void setLabel(const LabelSettings& label, bool many, const QString& key) {
        Experiment experiment = document_.experiment();
        Decision& decision = experiment.decision;
        if (many || !decision.focus.isEmpty() || decision.confidence)
            decision = {.fpCost = decision.fpCost, .fnCost = decision.fnCost};
        experiment.recipe.label = label;
        document_.edit(experiment, field(key).label);
    }

    /// A column whose values look like typing errors or measurements is refused unless each is listed as a class.
    void chooseEveryValue() {
        const LabelColumnFacts& facts = *facts_.column;
        LabelSettings label{facts.column->name};
        try {
            settleLabel(*facts.table, {}, label);
        } catch (const InputError&) {
            for (const ValueCount& value : facts.values)
                label.classes.push_back({value.text});
        }
        setLabel(label, true, keys::labelClasses);
    }

    /// Measurements start cut at their median, so that there is a result to adjust.
    void chooseColumn(const QString& name) {
        if (name == settings().column)
            return;
        chooser_.start(
            [table = document_.view().table, name](const Job& job) {
                return labelColumnFacts(table, table->column(name), table->allRows(), job);
            },
            [this](const LabelColumnFactsPtr& column) {
                if (column->table != document_.view().table)
                    return;
                LabelSettings label{column->column->name};
                if (column->isContinuous())
                    label.aboveQuantile = 0.5;
                reader_.cancel();
                asked_ = {};
                const bool wasMany = way() == Way::Classes;
                showFacts({column});
                setLabel(label, wasMany || (!column->isContinuous() && column->values.size() > 2), keys::labelColumn);
            },
            [this](const InputError& error) { balance_->setText(error.message()); });
    }

    /// Another way of cutting keeps the cut where it is.
    void chooseWay(Way chosen) {
        if (chosen == Way::Classes && facts_.column) {
            chooseEveryValue();
        } else if (chosen == way()) {
            return;
        } else if (chosen == Way::Values && way() == Way::Classes && facts_.label) {
            const RunPtr& run = document_.view().run;
            set(Way::Values,
                QJsonArray::fromStringList(
                    (run && run->recipe.label == settings() ? run->label() : *facts_.label).positiveValues));
        } else if (chosen == Way::Values || !canBeCut()) {
            set(way(), QJsonValue());
        } else {
            const double median = facts_.column->numbers.median;
            set(chosen, cutSetting(chosen, facts_.label ? facts_.label->cut.value_or(median) : median, *facts_.column));
        }
    }

    /// A request under way is not cancelled by the next, so that the form keeps up during a drag.
    void ask() {
        const RunPtr& run = document_.view().run;
        LabelQuestion question{document_.view().table, settings(), run ? run->data : nullptr};
        if (run && isCut() && way() != Way::Above && run->recipe.label == settings())
            question.cut = run->data->label.cut;
        // A test file may spell its classes otherwise, and then its positive values have to be ticked too.
        const Recipe& recipe = document_.experiment().recipe;
        if (recipe.validation.kind == ValidationKind::TestFile && !isCut())
            question.tested = {.data = recipe.data, .validation = recipe.validation};
        way_->setCurrentIndex(static_cast<int>(way()));
        if (!question.table || question == asked_ || reader_.busy())
            return;
        asked_ = question;
        reader_.start([question, known = facts_.column](const Job& job) { return labelFacts(question, known, job); },
                      [this](const LabelFacts& facts) {
                          showFacts(facts);
                          ask();
                      },
                      [this](const InputError&) {
                          showFacts({});
                          ask();
                      });
    }

    void showFacts(const LabelFacts& facts) {
        if (facts.column && facts.column != facts_.column)
            histogram_->setValues(facts.column->sorted);
        facts_ = facts;
        const auto& [column, label, counts, labelled, testValues] = facts_;
        column_->setSummary(column ? column->column->name : Text::tr("Choose…"));
        values_->setSummary(label && !label->cut ? label->positiveName : Text::tr("Choose…"));
        way_->setCurrentIndex(static_cast<int>(way()));
        const auto* ways = qobject_cast<QStandardItemModel*>(way_->model());
        for (const Way cut : {Way::Above, Way::Quantile, Way::ZScore})
            ways->item(static_cast<int>(cut))->setEnabled(canBeCut());
        ways->item(static_cast<int>(Way::Classes))
            ->setEnabled(hasManyValues() && column->values.size() <= ClassIds::maxClasses);
        wayLabel_->setText(way() == Way::Classes ? field(keys::labelClasses).label : field(keys::labelPositive).label);
        kept_->setSummary(label ? label->classNames().join(" · ") : Text::tr("Choose…"));
        merged_->setSummary(Text::tr("Choose…"));
        valuesLabel_->setText(canBeCut() || hasManyValues() ? Text::tr("Values") : field(keys::labelPositive).label);
        if (label && label->cut)
            histogram_->setCut(*label->cut);
        QString balance =
            Text::tr("%1 positive: %2 of %3")
                .arg(formatPercent(1.0 * counts[1] / labelled), formatCount(counts[1]), formatCount(labelled));
        if (const auto [fewest, most] = std::ranges::minmax(counts); counts.size() > 2)
            balance =
                (fewest == most ? Text::tr("%1 classes of %2 rows").arg(formatCount(counts.size()), formatCount(most))
                                : Text::tr("%1 classes of %2 to %3 rows")
                                      .arg(formatCount(counts.size()), formatCount(fewest), formatCount(most)));
        else if (label && way() == Way::Classes)
            balance += ", " + isolated(label->positiveName);
        if (label && label->cut && way() != Way::Above)
            balance += ", " + label->positiveName;
        if (const std::size_t leftOut = column ? column->table->rowCount() - labelled : 0)
            balance += ' ' + Text::tr("(%1 left out)").arg(formatCount(leftOut));
        balance_->setText(labelled > 0 ? balance : QString());
        showRows();
    }

    Picker* column_;
    QComboBox* way_;
    Picker* values_;
    Picker* kept_;
    Picker* merged_;
    Label offered_;
    QLabel* wayLabel_ = nullptr;
    QLabel* valuesLabel_ = nullptr;
    CutHistogram* histogram_;
    QLabel* balance_;

    LabelQuestion asked_;
    LabelFacts facts_;

    Worker reader_;
    Worker chooser_;
};

} // namespace

Section* makeLabelSection(Document& document, QWidget* parent) {
    return new LabelSection(document, parent);
}

} // namespace cutpoint
