#include "core/io/read_table.h"
#include "tests/support/suite.h"
#include "tests/support/waiting.h"
#include "ui/import/import_dialog.h"
#include "ui/import/override_box.h"
#include "ui/import/pasted_table.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QStringDecoder>
#include <QTableWidget>
#include <QTest>

namespace cutpoint::test {

class ImportDialogTest : public QObject {
    Q_OBJECT

    static QPushButton* openButton(const QDialog& dialog) {
        return dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Open);
    }
    static QString message(const QDialog& dialog) { return dialog.findChild<QLabel*>("message")->text(); }
    static QComboBox* box(const QDialog& dialog, const char* name) { return dialog.findChild<QComboBox*>(name); }
    static QString firstHeading(const QDialog& dialog) {
        return dialog.findChild<QTableWidget*>()->horizontalHeaderItem(0)->text();
    }

private Q_SLOTS:
    void showsEachGuessAndChangesNothing() {
        const DataSource source{.file = input("european.csv"), .columns = {{"age", {ColumnRole::Ignore}}}};
        ImportDialog dialog(source);
        dialog.show();
        VERIFY_SOON(openButton(dialog)->isEnabled());
        QCOMPARE(box(dialog, "separator")->currentText(), "Automatic: Semicolon");
        QCOMPARE(box(dialog, "decimal")->currentText(), "Automatic: Comma (1.234,5)");
        QCOMPARE(box(dialog, "header")->currentText(), "Automatic: Column names");
        QVERIFY(!box(dialog, "sheet")->isVisible());
        QCOMPARE(dialog.findChild<QTableWidget*>()->item(0, 0)->text(), "5.55");
        QVERIFY(dialog.source() == source);
    }

    void invalidBytesLeadToTheEncodings() {
        ImportDialog dialog({.file = input("windows.csv")}, "validation.data.encoding");
        dialog.show();
        VERIFY_SOON(message(dialog).contains("not valid UTF-8"));
        QVERIFY(!openButton(dialog)->isEnabled());
        QCOMPARE(dialog.focusWidget(), box(dialog, "encoding"));

        QTest::keyClick(dialog.focusWidget(), Qt::Key_W);
        VERIFY_SOON(openButton(dialog)->isEnabled());
        QCOMPARE(firstHeading(dialog), "durée\nnumber");
        QTest::mouseClick(openButton(dialog), Qt::LeftButton);
        QCOMPARE(dialog.result(), QDialog::Accepted);
        QCOMPARE(dialog.source().encoding, "windows-1252");
    }

    void oneClickChoosesTheEncodingAndOpens_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("encoding");
        QTest::addColumn<QString>("words");
        const QByteArray rows = QByteArray("1,a\n").repeated(5000);
        QTest::newRow("far down") << "x,y\n" + rows + "2,caf\xe9\n" << "windows-1252" << "café";
        QTest::newRow("Korean") << "x,\xbc\xad\xbf\xef\n" + rows << "windows-949" << "서울";
        QTest::newRow("no mark") << QByteArray("x\0,\0y\0\n\0"
                                               "1\0,\0"
                                               "2\0\n\0",
                                               16)
                                 << "UTF-16LE" << "x,y, 1,2";
    }

    void oneClickChoosesTheEncodingAndOpens() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, encoding);
        ImportDialog dialog({.file = "sample", .embedded = bytes});
        dialog.show();
        VERIFY_SOON(dialog.findChild<QPushButton*>(encoding));
        QVERIFY(!dialog.findChild<QPushButton*>("UTF-8"));
        auto* choice = dialog.findChild<QPushButton*>(encoding);
        VERIFY_SOON(choice->isVisible());
        QTEST(choice->text(), "words");
        QTest::mouseClick(choice, Qt::LeftButton);
        COMPARE_SOON(dialog.result(), QDialog::Accepted);
        QCOMPARE(dialog.source().encoding, encoding);
    }

    void rowsFollowTheOverrides() {
        ImportDialog dialog({.file = input("clean.xlsx")});
        dialog.show();
        VERIFY_SOON(openButton(dialog)->isEnabled());
        QVERIFY(box(dialog, "sheet")->isVisible() && !box(dialog, "separator")->isVisible());
        QVERIFY(message(dialog).contains("title"));

        dialog.findChild<QSpinBox*>("skip")->setValue(3);
        box(dialog, "header")->setCurrentText("Data");
        VERIFY_SOON(openButton(dialog)->isEnabled());
        QCOMPARE(firstHeading(dialog), "column_1\nnumber");
        QVERIFY(dialog.source().skip == 3 && dialog.source().header == false);
    }

    void everyOfferedEncodingExists() {
        for (const OverrideBox::Choice& choice : OverrideBox::encodings())
            QVERIFY2(QStringDecoder(qPrintable(choice.value)).isValid(), qPrintable(choice.value));
    }

    void knowsItsRemedies() {
        QVERIFY(ImportDialog::handles("data.sheet") && ImportDialog::handles("validation.data.skip"));
        QVERIFY(!ImportDialog::handles("data.file") && !ImportDialog::handles("data.columns.header"));
    }

    void pastedTextIsATable() {
        QCOMPARE(readTable(pastedTable("größe\till\r\n1,5\t1\r\n"), Job()).column("größe").value(0), 1.5);
        VERIFY_REFUSED(pastedTable("one line\n"), "no table");
    }
};

CUTPOINT_SUITE(ImportDialogTest)

} // namespace cutpoint::test

#include "import_dialog_test.moc"
