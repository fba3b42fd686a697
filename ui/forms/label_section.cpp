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

#include <cmath>

namespace cutpoint {
namespace {

/// The ways to say which rows are positive, in the order of the box that offers them.
enum class Way { Values, Above, Quantile, ZScore };
constexpr std::array wayKeys{keys::labelPositive, keys::labelAbove, keys::labelAboveQuantile, keys::labelAboveZ};

Way wayOf(const LabelSettings& label) {
    return label.above ? Way::Above : label.aboveQuantile ? Way::Quantile : label.aboveZ ? Way::ZScore : Way::Values;
}

/// A cut at a value, as the setting of one way.
double cutSetting(Way way, double cut, const LabelColumnFacts& facts) {
    const auto hundredths = [](double value) { return std::round(100 * value) / 100; };
    if (way == Way::Quantile)
        return std::clamp(hundredths(facts.shareUpTo(cut)), 0.01, 0.99);
    return way == Way::ZScore ? hundredths((cut - facts.numbers.mean) / facts.numbers.deviation) : cut;
}

class LabelSection : public Section {
public:
    LabelSection(Document& document, QWidget* parent)
        : Section(document, field(keys::labelColumn).label,
                  new Picker(identityOf(field(keys::labelColumn)), [this] { return offerColumns(); }), parent),
          column_(findChild<Picker*>()),
          way_(makeComboBox({"label.way", Text::tr("Positive rows"),
                             Text::tr("Whether rows are positive by their value, or by lying above a cut.")})),
          values_(new Picker(identityOf(field(keys::labelPositive)), [this] { return offerValues(); })),
          histogram_(new CutHistogram), balance_(makeNote("label.balance")) {
        addRows();
        connect(column_, &Picker::picked, this, [this](const QStringList& names) { chooseColumn(names.front()); });
        connect(way_, &QComboBox::activated, this, [this](int way) { chooseWay(static_cast<Way>(way)); });
        connect(values_, &Picker::picked, this, [this](const QStringList& names) {
            set(Way::Values, hasManyValues() ? QJsonValue(QJsonArray::fromStringList(names)) : names.front());
        });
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
    Way way() const { return wayOf(settings()); }
    bool canBeCut() const { return facts_.column && facts_.column->canBeCut(); }
    bool hasManyValues() const { return facts_.column && facts_.column->values.size() + facts_.testValues.size() > 2; }

    void addRows() {
        way_->addItem(Text::tr("Chosen values"));
        addRow(field(keys::labelPositive).label, {way_}, [this] { return canBeCut() || way() != Way::Values; });
        addRow(field(keys::labelPositive).label, {values_}, [this] { return way() == Way::Values; });
        valuesLabel_ = values_->parentWidget()->findChild<QLabel*>();
        for (const Way cut : {Way::Above, Way::Quantile, Way::ZScore}) {
            const Key key = wayKeys[static_cast<int>(cut)];
            way_->addItem(field(key).label);
            addRow(Text::tr("Cut"), {makeFieldEditor(document_, key)}, [this, cut] { return way() == cut; });
        }
        addRow({}, {histogram_}, [this] { return canBeCut() && way() != Way::Values; });
        addRow({}, {balance_});
    }

    void set(Way way, const QJsonValue& value, bool dragging = false) {
        document_.set(wayKeys[static_cast<int>(way)], value, dragging);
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
                Experiment experiment = document_.experiment();
                experiment.recipe.label = {.column = column->column->name};
                if (column->isContinuous())
                    experiment.recipe.label.aboveQuantile = 0.5;
                reader_.cancel();
                asked_ = {};
                showFacts({column});
                document_.edit(experiment, field(keys::labelColumn).label);
            },
            [this](const InputError& error) { balance_->setText(error.message()); });
    }

    /// Another way of cutting keeps the cut where it is.
    void chooseWay(Way chosen) {
        if (chosen == way())
            return;
        if (chosen == Way::Values || !canBeCut()) {
            set(way(), QJsonValue());
        } else {
            const double median = facts_.column->numbers.median;
            set(chosen, cutSetting(chosen, facts_.label ? facts_.label->cut.value_or(median) : median, *facts_.column));
        }
    }

    /// One question at a time, each answered in full, so that a drag gets answers along its way.
    void ask() {
        const RunPtr& run = document_.view().run;
        LabelQuestion question{document_.view().table, settings(), run ? run->data : nullptr};
        if (run && way() > Way::Above && run->recipe.label == settings())
            question.cut = run->data->label.cut;
        // A test file may spell its classes otherwise, and then its positive values have to be ticked too.
        const Recipe& recipe = document_.experiment().recipe;
        if (recipe.validation.kind == ValidationKind::TestFile && way() == Way::Values)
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
        const auto& [column, label, positives, labelled, testValues] = facts_;
        column_->setSummary(column ? column->column->name : Text::tr("Choose…"));
        values_->setSummary(label && !label->cut ? label->positiveName : Text::tr("Choose…"));
        valuesLabel_->setText(canBeCut() ? Text::tr("Values") : field(keys::labelPositive).label);
        if (label && label->cut)
            histogram_->setCut(*label->cut);
        QString balance =
            Text::tr("%1 positive: %2 of %3")
                .arg(formatPercent(1.0 * positives / labelled), formatCount(positives), formatCount(labelled));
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
