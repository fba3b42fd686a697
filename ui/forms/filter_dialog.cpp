#include "core/base/text.h"
#include "core/data/row_filter.h"
#include "core/data/table_changes.h"
#include "ui/document/document.h"
#include "ui/forms/change_dialog.h"
#include "ui/forms/picker.h"
#include "ui/forms/table_dialogs.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include <algorithm>

namespace cutpoint {
namespace {

/// A column, a test and its values. Words are ticked in a list, and numbers and dates typed.
class ConditionRow : public QWidget {
public:
    ConditionRow(TablePtr table, RowCondition condition, std::function<void()> changed)
        : table_(std::move(table)), condition_(std::move(condition)), changed_(std::move(changed)),
          column_(new Picker({"column", Text::tr("Column")}, [this] { return columns(); })),
          test_(makeComboBox({"test", Text::tr("Test")})), typed_(new QLineEdit(condition_.values.join("; "))),
          ticked_(new Picker({"levels", Text::tr("Values")}, [this] { return levels(); })) {
        identify(typed_, {"value", Text::tr("Value")});
        auto* line = new QHBoxLayout(this);
        line->setContentsMargins({});
        for (QWidget* control : std::initializer_list<QWidget*>{column_, test_, typed_, ticked_}) {
            control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            line->addWidget(control, control == test_ ? 2 : 3);
        }
        connect(column_, &Picker::picked, this, [this](const QStringList& names) {
            condition_ = {names.front()};
            condition_.test = holdsWords() ? RowTest::OneOf : RowTest::AtLeast;
            typed_->clear();
            edited();
            (holdsWords() ? static_cast<QWidget*>(ticked_) : typed_)->setFocus();
        });
        connect(test_, &QComboBox::activated, this, [this] {
            condition_.test = static_cast<RowTest>(test_->currentData().toInt());
            takeTyped();
        });
        connect(typed_, &QLineEdit::textEdited, this, [this] { takeTyped(); });
        connect(ticked_, &Picker::picked, this, [this](const QStringList& names) {
            condition_.values = names;
            edited();
        });
        if (holdsWords() && condition_.test == RowTest::Equal)
            condition_.test = RowTest::OneOf;
        showCondition();
    }

    /// Empty until a column is chosen.
    std::optional<RowCondition> condition() const {
        if (condition_.column.isEmpty())
            return {};
        return RowCondition{condition_.column, condition_.test,
                            takesValues(condition_.test) ? condition_.values : QStringList()};
    }

private:
    bool holdsWords() const {
        const Column* column = table_->find(condition_.column);
        return column && column->coded() && column->type != ColumnType::Date;
    }
    bool ticksValues() const {
        return holdsWords() && (condition_.test == RowTest::OneOf || condition_.test == RowTest::Unequal);
    }

    Offer columns() const {
        Offer offer{.names = table_->names(), .picked = {condition_.column}};
        for (const Column& column : table_->columns())
            offer.details << column.description;
        return offer;
    }

    Offer levels() const {
        Offer offer{.picked = {condition_.values.begin(), condition_.values.end()}, .many = true};
        for (const auto& [text, count] :
             distinctValues(table_->column(condition_.column), table_->rowCount(), 100'000)) {
            offer.names << text;
            offer.details << formatCount(count);
        }
        return offer;
    }

    void takeTyped() {
        if (!ticksValues()) {
            const bool several = condition_.test == RowTest::OneOf || condition_.test == RowTest::Unequal;
            condition_.values = several ? typed_->text().split(';') : QStringList{typed_->text()};
            for (QString& value : condition_.values)
                value = value.trimmed();
            condition_.values.removeAll(QString());
        }
        edited();
    }

    void edited() {
        showCondition();
        changed_();
    }

    void showCondition() {
        using enum RowTest;
        column_->setSummary(condition_.column.isEmpty() ? Text::tr("Choose a column…") : condition_.column);
        test_->clear();
        for (const RowTest test : {AtLeast, Greater, AtMost, Less, Equal, OneOf, Unequal, Present, Missing})
            if (!holdsWords() || test >= OneOf || test == Unequal || test == condition_.test)
                test_->addItem(nameOf(test), static_cast<int>(test));
        test_->setCurrentIndex(test_->findData(static_cast<int>(condition_.test)));
        test_->setEnabled(!condition_.column.isEmpty());
        const Column* column = table_->find(condition_.column);
        typed_->setPlaceholderText(column && column->type == ColumnType::Date ? Text::tr("such as 2024-03-31")
                                   : condition_.test == OneOf                 ? Text::tr("such as 1; 2; 5")
                                                                              : QString());
        typed_->setEnabled(test_->isEnabled() && takesValues(condition_.test));
        typed_->setVisible(!ticksValues());
        ticked_->setVisible(ticksValues());
        ticked_->setSummary(condition_.values.isEmpty() ? Text::tr("Tick the values…") : condition_.values.join(", "));
    }

    TablePtr table_;
    RowCondition condition_;
    std::function<void()> changed_;
    Picker* column_;
    QComboBox* test_;
    QLineEdit* typed_;
    Picker* ticked_;
};

class FilterDialog : public ChangeDialog {
public:
    FilterDialog(Document& document, QWidget* parent) : ChangeDialog(document, Text::tr("Filter rows"), parent) {
        try {
            whole_ = withColumnChanges(tableAsRead(table_), start_.recipe.data, Job());
        } catch (const InputError&) {
            whole_ = table_; // trying the filter will say what is wrong
        }
        auto* sheet = new QWidget;
        auto* lines = new QVBoxLayout(sheet);
        lines->setContentsMargins({});
        lines->addLayout(list_ = new QVBoxLayout);
        lines->addWidget(makeButton({"add", Text::tr("Add a condition")}, [this] { add({.test = RowTest::AtLeast}); }),
                         0, Qt::AlignLeft);
        lines->addStretch();
        auto* scroller = new QScrollArea;
        scroller->setFrameShape(QFrame::NoFrame);
        scroller->setFocusPolicy(Qt::NoFocus);
        scroller->setWidgetResizable(true);
        scroller->setWidget(sheet);
        auto* column = new QVBoxLayout(this);
        column->addWidget(new QLabel(Text::tr("Keep the rows where all of these hold:")));
        column->addWidget(scroller, 1);
        finish(column, {640, 300});

        for (const RowCondition& condition : start_.recipe.data.filter)
            add(condition);
        if (rows_.empty())
            add({.test = RowTest::AtLeast});
        check();
    }

private:
    void add(const RowCondition& condition) {
        auto* row = new ConditionRow(whole_, condition, [this] { check(); });
        row->setObjectName(QString("condition%1").arg(rows_.size() + 1));
        row->layout()->addWidget(makeButton({"remove", Text::tr("Remove")}, [this, row] {
            std::erase(rows_, row);
            row->deleteLater();
            check();
        }));
        list_->addWidget(rows_.emplace_back(row));
        row->findChild<QWidget*>("column")->setFocus();
    }

    void check() {
        Experiment wanted = start_;
        std::vector<RowCondition>& filter = wanted.recipe.data.filter;
        filter.clear();
        for (const ConditionRow* row : rows_)
            if (const std::optional<RowCondition> condition = row->condition())
                filter.push_back(*condition);
        if (std::ranges::any_of(
                filter, [](const RowCondition& each) { return takesValues(each.test) && each.values.isEmpty(); }))
            return showOutcome(Text::tr("Give each condition its value."), false);
        tryOut(wanted, [whole = whole_, source = wanted.recipe.data](const Job&) {
            Warnings unused;
            return Text::tr("This keeps %1 of the %2 rows.")
                .arg(formatCount(filteredRows(*whole, source, unused).size()), formatCount(whole->rowCount()));
        });
    }

    TablePtr whole_; ///< with every row
    QVBoxLayout* list_ = nullptr;
    std::vector<ConditionRow*> rows_;
};

} // namespace

void openFilterDialog(Document& document, QWidget* parent) {
    (new FilterDialog(document, parent))->open();
}

} // namespace cutpoint
