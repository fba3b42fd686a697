#include "tests/ui/forms/open_pane.h"
#include "ui/forms/change_dialog.h"
#include "ui/forms/columns_dialog.h"
#include "ui/forms/columns_model.h"

#include <QAbstractButton>
#include <QUndoStack>

namespace cutpoint::test {

class TableDialogsTest : public QObject {
    Q_OBJECT

    static ColumnsDialog& columnsAt(const OpenPane& open, const QString& column) {
        press(open.pane, "data.columns");
        auto& dialog = shownDialog<ColumnsDialog>();
        clickRow(control<QAbstractItemView>(dialog, "columns"), column);
        return dialog;
    }
    static void waitForWords(const QWidget& form, const QString& key, const QString& words) {
        waitUntil([&] { return control<QLabel>(form, key).text().contains(words); }, words);
    }
    /// The dialog's turning active again would close a list that had opened before it.
    static QWidget& ticksOf(const QWidget& form) {
        QTest::qWait(1);
        return dropDown(form, "levels");
    }
    static const Table& tableOf(const OpenPane& open) { return *open.run().data->train.table; }

private Q_SLOTS:
    void aFormulaShowsItsErrorsAsItIsTyped() {
        OpenPane open(Example::Diabetes);
        const Experiment before = open.document.experiment();
        auto& columns = columnsAt(open, "age");
        press(columns, "compute");
        auto& dialog = shownDialog<ChangeDialog>();
        typeInto(dialog, "name", "ratio", Qt::Key_End);
        typeInto(dialog, "formula", "glucos / age");
        waitForWords(dialog, "outcome", "Did you mean “glucose”");
        QVERIFY(!control(dialog, "ok").isEnabled());
        QVERIFY(open.document.experiment() == before);

        typeInto(dialog, "formula", "glucose / ", Qt::Key_End);
        chooseIn(dialog, "insert", "age");
        waitForWords(dialog, "outcome", "First rows: 2.96;");
        press(dialog, "ok");
        QVERIFY(open.run().data->features.contains("ratio"));

        QCOMPARE(control<QLineEdit>(columns, "name").text(), "ratio");
        press(columns, "formula");
        press(shownDialog<ChangeDialog>(), "remove");
        QVERIFY(!tableOf(open).find("ratio"));
        open.document.undoStack()->undo();
        QCOMPARE(tableOf(open).column("ratio").value(0), 2.96);
    }

    void filtersByANumberAndByTickedValues() {
        OpenPane open(Example::Penguins);
        QVERIFY(!open.shows("data.filter"));
        const std::size_t rows = tableOf(open).rowCount();
        QVERIFY(open.pane.reveal("data.filter"));
        auto& dialog = shownDialog<ChangeDialog>();
        chooseIn(control(dialog, "condition1"), "column", "species");
        QWidget& ticks = ticksOf(control(dialog, "condition1"));
        clickRow(control<QAbstractItemView>(ticks, "list"), "Adelie");
        waitForWords(dialog, "outcome", "one class only");
        clickRow(control<QAbstractItemView>(ticks, "list"), "Gentoo");
        press(ticks, "done");
        press(dialog, "add");
        chooseIn(control(dialog, "condition2"), "column", "body_mass");
        typeInto(control(dialog, "condition2"), "value", "heavy");
        waitForWords(dialog, "outcome", "“heavy”, which is no number");
        typeInto(control(dialog, "condition2"), "value", "4000");
        waitUntil([&] { return open.recipe().data.filter.size() == 2; }, "the filter");
        QCOMPARE(open.run().data->label.classCount(), 2);
        QCOMPARE(summarise(tableOf(open).column("body_mass_g"), tableOf(open).rowCount()).range->first, 4000);
        QVERIFY(open.shows("data.filter") && open.note("data.filtered").contains("at least 4000"));
        open.document.undoStack()->undo();
        QCOMPARE(tableOf(open).rowCount(), rows);
    }

    void newNamesChangeNoResult() {
        OpenPane open(Example::Diabetes);
        const Scores before = open.run().test->scores;
        auto& columns = columnsAt(open, "diabetes");
        typeInto(columns, "name", "age");
        waitForWords(columns, "problem", "already a column");
        typeInto(columns, "name", "Diagnosis");
        press(columns, "values"); // before the window has the new name
        auto& dialog = shownDialog<ChangeDialog>();
        typeInto(dialog, "name", "positive test", Qt::Key_Down); // for 0, so a guess would take the wrong class
        typeInto(dialog, "name", "normal");
        waitUntil([&] { return !open.recipe().data.columns.at("diabetes").levels.empty(); }, "the new names");
        QCOMPARE(open.run().data->label.positive, "Diagnosis = normal");
        QCOMPARE(open.run().test->scores, before);
    }

    void mergesTheSelectedValues() {
        OpenPane open(Example::Penguins);
        press(columnsAt(open, "species"), "values");
        auto& dialog = shownDialog<ChangeDialog>();
        clickRow(control<QAbstractItemView>(dialog, "values"), "Chinstrap", Qt::ControlModifier);
        typeInto(dialog, "name", "small");
        waitUntil([&] { return !open.recipe().data.columns.empty(); }, "the merger");
        QCOMPARE(tableOf(open).column("species").coded()->levels, (QStringList{"Gentoo", "small"}));
    }

    void aFilterKeepsThePositiveClassAndDropsALostReference() {
        // The rarer class is “b” in the file, and “a” among the rows that are kept.
        QByteArray text = "site,x,group\n";
        for (int row = 0; row < 90; ++row)
            text += QByteArray(row < 60       ? "north"
                               : row % 2 == 0 ? "south"
                                              : "west") +
                    ',' + QByteArray::number(row % 7) + ((row < 60) == (row % 5 > 0) ? ",a\n" : ",b\n");
        OpenPane open(Experiment{
            {.data = {.file = scratchFile("sites.csv", text)}, .features = {.reference = {{"site", "north"}}}}});
        QCOMPARE(open.run().data->label.positiveName, "b");
        QVERIFY(open.pane.reveal("data.filter"));
        auto& dialog = shownDialog<ChangeDialog>();
        chooseIn(dialog, "column", "site");
        chooseIn(dialog, "test", "is not");
        QWidget& ticks = ticksOf(dialog);
        clickRow(control<QAbstractItemView>(ticks, "list"), "north");
        press(ticks, "done");
        waitForWords(dialog, "outcome", "30 of the 90");
        press(dialog, "ok");
        QCOMPARE(open.run().data->label.positiveName, "b");
    }

    void variableLabelsAreShownAndSearched() {
        OpenPane open(input("described.sav"));
        auto& columns = columnsAt(open, "q1");
        typeInto(columns, "search", "readmit", Qt::Key_End);
        const QAbstractItemModel& list = *control<QAbstractItemView>(columns, "columns").model();
        QCOMPARE(list.rowCount(), 1);
        QCOMPARE(list.index(0, ColumnsModel::Description).data(), "Readmitted within 30 days");
    }

    void countsMustBeWhole() {
        OpenPane open(Example::Diabetes);
        auto& columns = columnsAt(open, "bmi");
        press(columns, "counts");
        waitForWords(columns, "problem", "“33.6”");
        QVERIFY(open.recipe().data.counts.isEmpty() && !control<QAbstractButton>(columns, "counts").isChecked());
        clickRow(control<QAbstractItemView>(columns, "columns"), "pregnan");
        press(columns, "counts");
        QCOMPARE(tableOf(open).rowCount(), 2953U);
    }

    void aProjectWithABadFormulaOpensToBeMended() {
        Experiment experiment = exampleExperiment(Example::Diabetes);
        experiment.recipe.data.computed = {{"ratio", "sugar / age"}};
        OpenPane open(experiment);
        QVERIFY(open.pane.reveal(open.document.problem()->remedy()->key));
        typeInto(shownDialog<ChangeDialog>(), "formula", "glucose / age");
        waitUntil([&] { return !open.document.problem(); }, "the mended formula");
        QVERIFY(tableOf(open).find("ratio"));
    }

    void theTimeIsNotTickedAsAFeature() {
        OpenPane open(Example::Diabetes);
        open.document.set("validation.time", "age");
        const QStringList features = open.run().data->features;
        QVERIFY(!features.contains("age"));
        QCOMPARE(open.choice("features.columns").section(' ', 0, 0).toInt(), features.size());
    }

    void eachWayOfValidatingIsOneChoice() {
        OpenPane open(input("ambiguous_dates.csv"));
        QVERIFY(!open.shows("validation.time"));
        chooseIn(open.pane, "validation.kind", "Later dates");
        waitForTraining(open.document);
        QCOMPARE(open.document.problem()->remedy()->choices, (QStringList{"Day first", "Month first"}));
        open.document.set("data.dates", "day-first");
        QCOMPARE(open.run().data->train.times->column, "day");
        QVERIFY(open.shows("validation.time") && open.shows("data.dates"));

        chooseIn(open.pane, "validation.kind", "Leave one out");
        QCOMPARE(open.run().folds.size(), tableOf(open).rowCount());
        QVERIFY(!open.shows("validation.folds"));
        QVERIFY(std::ranges::any_of(open.run().warnings,
                                    [](const Warning& note) { return note.message.contains("worse than chance"); }));

        chooseIn(open.pane, "validation.kind", "By group");
        waitUntil([] { return QApplication::activePopupWidget() != nullptr; }, "the list of columns");
        clickRow(*QApplication::activePopupWidget()->findChild<QAbstractItemView*>(), "day");
        QCOMPARE(open.run().data->train.groups->column, "day");
        QCOMPARE(open.choice("validation.kind"), "By group");
    }
};

CUTPOINT_SUITE(TableDialogsTest)

} // namespace cutpoint::test

#include "table_dialogs_test.moc"
