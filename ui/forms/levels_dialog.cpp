#include "core/base/text.h"
#include "core/data/table_changes.h"
#include "core/settings/renaming.h"
#include "ui/document/document.h"
#include "ui/forms/change_dialog.h"
#include "ui/forms/controls.h"
#include "ui/forms/table_dialogs.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>

namespace cutpoint {
namespace {

constexpr std::size_t mostValues = 5000;

/// Before any renaming, and in every row.
std::vector<ValueCount> ownValues(const TablePtr& table, DataSource source, const Column& column) {
    TablePtr whole = tableAsRead(table);
    if (column.isComputed()) {
        source.columns[column.name].levels.clear();
        while (!source.computed.empty() && source.computed.back().name != column.name)
            source.computed.pop_back();
        whole = withColumnChanges(whole, source, Job());
    }
    const Column listed = asCategory(whole->column(column.sourceName()), whole->rowCount());
    std::vector<ValueCount> values = distinctValues(listed, whole->rowCount(), mostValues + 1);
    if (values.size() > mostValues)
        throw InputError(
            Text::tr("%1 has over %2 different values, too many to list. A formula can put numbers in bands.")
                .arg(quoted(column.name), formatCount(mostValues)));
    return values;
}

class LevelsDialog : public ChangeDialog {
public:
    LevelsDialog(Document& document, const Column& column, const std::vector<ValueCount>& values, QWidget* parent)
        : ChangeDialog(document, Text::tr("Rename values"), parent), column_(table_->column(column.name)),
          list_(new QTableWidget(static_cast<int>(values.size()), PartCount)), name_(new QLineEdit) {
        fill(values);
        namesAtStart_ = names_;
        identify(name_, {"name", Text::tr("New name"),
                         Text::tr("For all the selected values. Leave it empty to make them missing.")});
        auto* label = new QLabel(name_->accessibleName());
        label->setBuddy(name_);
        auto* line = new QHBoxLayout;
        line->addWidget(label);
        line->addWidget(name_, 1);
        line->addWidget(makeButton(
            {"reset", Text::tr("As in the file"), Text::tr("Gives the selected values their own names back.")}, [this] {
                rename({});
                showSelected();
            }));
        QLabel* hint = makeNote();
        hint->setText(
            Text::tr("Click a value of %1 and type its new name. To merge values, select several with Ctrl or "
                     "Shift, or give them the same name.")
                .arg(quoted(column_.name)));
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(hint);
        layout->addWidget(list_, 1);
        layout->addLayout(line);
        finish(layout, {520, 460});

        connect(list_, &QTableWidget::itemSelectionChanged, this, [this] { showSelected(); });
        connect(name_, &QLineEdit::textEdited, this, [this](const QString& name) { rename(name.trimmed()); });
        name_->installEventFilter(this);
        list_->selectRow(0);
        name_->setFocus();
        check();
    }

protected:
    /// The arrows go through the values while the name is being typed.
    bool eventFilter(QObject* watched, QEvent* event) override {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key != Qt::Key_Up && key != Qt::Key_Down)
            return ChangeDialog::eventFilter(watched, event);
        return QCoreApplication::sendEvent(list_, event);
    }

private:
    enum Part { Value, RowCount, Name, PartCount };

    void fill(const std::vector<ValueCount>& values) {
        identify(list_, {"values", Text::tr("Values")});
        list_->setHorizontalHeaderLabels({Text::tr("Value"), Text::tr("Rows"), Text::tr("Becomes")});
        list_->setSelectionBehavior(QAbstractItemView::SelectRows);
        list_->setEditTriggers(QAbstractItemView::NoEditTriggers);
        list_->setFocusProxy(name_);
        list_->setShowGrid(false);
        list_->verticalHeader()->hide();
        QHeaderView* header = list_->horizontalHeader();
        header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        header->setSectionResizeMode(QHeaderView::Stretch);
        header->setSectionResizeMode(RowCount, QHeaderView::Fixed);
        header->resizeSection(RowCount, fontMetrics().horizontalAdvance("00,000,000"));
        header->setSectionsClickable(false);
        const LevelNames given = readingOf(start_.recipe.data, *table_, column_).levels;
        for (int row = 0; const auto& [value, count] : values) {
            list_->setItem(row, Value, new QTableWidgetItem(value));
            list_->setItem(row, RowCount, new QTableWidgetItem(formatCount(count)));
            list_->setItem(row, Name, new QTableWidgetItem);
            const auto* entry = entryFor(given, value);
            setName(row++, entry ? entry->second : value);
        }
    }

    QString valueAt(int row) const { return list_->item(row, Value)->text(); }

    void setName(int row, const QString& name) {
        names_[valueAt(row)] = name;
        list_->item(row, Name)->setText(name == valueAt(row) ? QString()
                                        : name.isEmpty()     ? Text::tr("(missing)")
                                                             : name);
    }

    /// With no name, each gets its own.
    void rename(const std::optional<QString>& name) {
        for (const QModelIndex& index : list_->selectionModel()->selectedRows())
            setName(index.row(), name.value_or(valueAt(index.row())));
        check();
    }

    void showSelected() {
        QSet<QString> names;
        for (const QModelIndex& index : list_->selectionModel()->selectedRows())
            names << names_.at(valueAt(index.row()));
        name_->setText(names.size() == 1 ? *names.begin() : QString());
        name_->setPlaceholderText(names.size() > 1 ? Text::tr("one name for all that are selected") : QString());
        name_->selectAll();
    }

    void check() {
        if (names_ == namesAtStart_)
            return tryOut(start_, [](const Job&) { return QString(); });
        QSet<QString> distinct;
        for (const auto& [value, name] : names_)
            distinct << name;
        distinct.remove(QString());
        tryOut(withLevelsRenamed(start_, *table_, column_, names_),
               [before = names_.size(), after = distinct.size()](const Job&) {
                   return Text::tr("Values in the file: %1. Values after renaming: %2.")
                       .arg(formatCount(before), formatCount(after));
               });
    }

    const Column& column_;
    LevelNames names_;
    LevelNames namesAtStart_;
    QTableWidget* list_;
    QLineEdit* name_;
};

} // namespace

void openLevelsDialog(Document& document, const Column& column, QWidget* parent) {
    const std::vector<ValueCount> values = ownValues(document.view().table, document.experiment().recipe.data, column);
    (new LevelsDialog(document, column, values, parent))->open();
}

} // namespace cutpoint
