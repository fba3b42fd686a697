#include "core/base/files.h"
#include "core/io/read_table.h"
#include "tests/support/suite.h"
#include "tests/support/waiting.h"
#include "ui/import/download_dialog.h"

#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QTest>
#include <QtNetwork/QTcpServer>
#include <QtNetwork/QTcpSocket>

namespace cutpoint::test {
namespace {

/// Gives each request on loopback the next answer.
struct LoopbackServer : QTcpServer {
    explicit LoopbackServer(QByteArrayList replies, bool hangUp = true) : answers(std::move(replies)) {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, [this, hangUp] {
            QTcpSocket* socket = nextPendingConnection();
            connect(socket, &QTcpSocket::disconnected, this, [this] { ++closed; });
            connect(socket, &QTcpSocket::readyRead, [this, socket, hangUp] {
                socket->readAll();
                socket->write("HTTP/1.1 " + answers.value(requests++));
                if (hangUp)
                    socket->disconnectFromHost();
            });
        });
    }
    QString address() const { return QString("http://127.0.0.1:%1/files/my%20data.csv?key=1").arg(serverPort()); }

    QByteArrayList answers;
    int requests = 0;
    int closed = 0;
};

} // namespace

class DownloadDialogTest : public QObject {
    Q_OBJECT

    static void type(DownloadDialog& dialog, const QString& address) {
        dialog.show();
        auto* field = dialog.findChild<QLineEdit*>();
        QTest::keyClicks(field, address);
        QTest::keyClick(field, Qt::Key_Return);
    }
    static QString message(const QDialog& dialog) { return dialog.findChild<QLabel*>("message")->text(); }
    static QByteArray packed() { return readFile(input("clean.csv.gz")); }
    /// Served with gzip and no length, so that the end of the connection ends it.
    static Table fetchPacked(const QByteArray& body) {
        LoopbackServer server({"200 OK\r\nContent-Encoding: gzip\r\n\r\n" + body});
        DownloadDialog dialog;
        type(dialog, server.address());
        if (!waitFor([&] { return dialog.result() == QDialog::Accepted; }))
            throw InputError(message(dialog));
        return readTable(dialog.source(), Job());
    }

private Q_SLOTS:
    /// The file holds 12 MB of equal rows.
    void aTableMayPackWell() { QCOMPARE(fetchPacked(readFile(input("repetitive.csv.gz"))).rowCount(), 100'000U); }

    void aPackedTableMustBeWhole() { VERIFY_REFUSED(fetchPacked(packed().chopped(100)), "cut short"); }

    void givesTheBytesAndANameButNoAddress() {
        LoopbackServer server({"302 Found\r\nLocation: /moved\r\nConnection: close\r\nContent-Length: 5\r\n\r\nmoved",
                               "200 OK\r\nContent-Length: 8\r\n\r\na,b\n1,2\n"});
        DownloadDialog dialog;
        type(dialog, server.address());
        COMPARE_SOON(dialog.result(), QDialog::Accepted);
        QVERIFY((dialog.source() == DataSource{.file = "my data.csv", .embedded = "a,b\n1,2\n"}));
    }

    void failuresAreShownInPlace_data() {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<QString>("words");
        QTest::newRow("absent") << QByteArray("404 Not Found\r\nContent-Length: 2\r\n\r\nno") << "404 Not Found";
        QTest::newRow("cut short") << QByteArray("200 OK\r\nContent-Length: 90\r\n\r\na,b") << "cut off";
        QTest::newRow("cut between chunks")
            << QByteArray("200 OK\r\nTransfer-Encoding: chunked\r\n\r\n4\r\na,b\n\r\n") << "cut off";
        QTest::newRow("packed and cut short")
            << "200 OK\r\nContent-Encoding: gzip\r\nContent-Length: 90\r\n\r\n" + packed().left(60) << "cut off";
        QTest::newRow("empty") << QByteArray("200 OK\r\nContent-Length: 0\r\n\r\n") << "empty";
        QTest::newRow("said to be large") << QByteArray("200 OK\r\nContent-Length: 9000000000\r\n\r\na") << "limit";
        QTest::newRow("large") << "200 OK\r\n\r\n" + QByteArray(101, 'a') << "limit";
    }

    void failuresAreShownInPlace() {
        QFETCH(const QByteArray, answer);
        QFETCH(const QString, words);
        LoopbackServer server({answer});
        DownloadDialog dialog(nullptr, 100);
        type(dialog, server.address());
        QVERIFY2(waitFor([&] { return message(dialog).contains(words); }), qPrintable(message(dialog)));
        QVERIFY(dialog.isVisible() && dialog.source().embedded.isEmpty());
    }

    void showsProgressAndCancels() {
        LoopbackServer server({"200 OK\r\nContent-Length: 8\r\n\r\na,b\n"}, false);
        DownloadDialog dialog;
        type(dialog, server.address());
        const auto* progress = dialog.findChild<QProgressBar*>();
        VERIFY_SOON(progress->value() > 0 && progress->value() == progress->maximum() / 2);
        QTest::keyClick(&dialog, Qt::Key_Escape);
        COMPARE_SOON(server.closed, 1);
        QVERIFY(!dialog.isVisible() && dialog.source().embedded.isEmpty());
    }

    void onlyWebAddresses() {
        DownloadDialog dialog;
        type(dialog, QUrl::fromLocalFile(input("clean.csv")).toString());
        QVERIFY(message(dialog).contains("http://"));
    }
};

CUTPOINT_SUITE(DownloadDialogTest)

} // namespace cutpoint::test

#include "download_dialog_test.moc"
