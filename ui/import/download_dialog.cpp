#include "ui/import/download_dialog.h"

#include "ui/style/button_box.h"
#include "ui/style/widgets.h"

#include <QLabel>
#include <QLineEdit>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

namespace cutpoint {
namespace {

constexpr int progressSteps = 1000;
constexpr int silenceMilliseconds = 30'000;

QString sizeText(qint64 bytes) {
    return QLocale(QLocale::English).formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

} // namespace

DownloadDialog::DownloadDialog(QWidget* parent, qint64 mostBytes)
    : QDialog(parent), mostBytes_(mostBytes), address_(new QLineEdit), progress_(new QProgressBar),
      message_(wrappedLabel()), network_(new QNetworkAccessManager(this)) {
    setWindowTitle(tr("Open a web address"));
    auto* prompt = new QLabel(tr("&Address of a data file"));
    prompt->setBuddy(address_);
    address_->setPlaceholderText("https://");
    address_->setMinimumWidth(fontMetrics().averageCharWidth() * 70);
    address_->setToolTip(tr("The address of the file itself, not of a page that shows it."));
    progress_->setAccessibleName(tr("Download progress"));
    progress_->setTextVisible(false);
    progress_->hide();
    message_->setObjectName("message");
    message_->setAlignment(Qt::AlignTop);
    message_->setMinimumHeight(3 * fontMetrics().lineSpacing());
    message_->setText(tr("The file is fetched once, and saved with the project."));

    auto* buttons = new ButtonBox(QDialogButtonBox::Cancel);
    download_ = buttons->addButton(tr("&Download"), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &DownloadDialog::start);
    connect(buttons, &QDialogButtonBox::rejected, this, &DownloadDialog::reject);

    auto* layout = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{prompt, address_, progress_, message_, buttons})
        layout->addWidget(part, part == message_ ? 1 : 0);
}

void DownloadDialog::reject() {
    stop({});
    QDialog::reject();
}

void DownloadDialog::start() {
    const QUrl url(address_->text().trimmed());
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https")) {
        message_->setText(tr("Type an address that starts with http:// or https://."));
        return;
    }
    source_ = {.file = url.fileName().isEmpty() ? url.host() : url.fileName()};
    QNetworkRequest request(url);
    request.setTransferTimeout(silenceMilliseconds);
    // Asked for by hand, gzip is left to the reader. Qt would refuse a table that packs well, and pass a cut-off one.
    request.setRawHeader("Accept-Encoding", "gzip");
    reply_ = network_->get(request);
    connect(reply_, &QNetworkReply::readyRead, this, &DownloadDialog::receive);
    connect(reply_, &QNetworkReply::finished, this, &DownloadDialog::finish);

    address_->setReadOnly(true);
    download_->setEnabled(false);
    progress_->setRange(0, 0);
    progress_->show();
    message_->setText(tr("Connecting to %1…").arg(url.host()));
}

void DownloadDialog::receive() {
    const qint64 stated = reply_->header(QNetworkRequest::ContentLengthHeader).toLongLong();
    const qint64 received = bytes_.size() + reply_->bytesAvailable();
    if (std::max(stated, received) > mostBytes_) {
        stop(tr("The file is over the limit of %1. Download it with a browser, and open it from the disk.")
                 .arg(sizeText(mostBytes_)));
        return;
    }
    bytes_.reserve(stated);
    bytes_ += reply_->readAll();
    message_->setText(stated < received ? sizeText(received)
                                        : tr("%1 of %2").arg(sizeText(received), sizeText(stated)));
    if (stated >= received && stated > 0) {
        progress_->setRange(0, progressSteps);
        progress_->setValue(static_cast<int>(received * progressSteps / stated));
    }
}

void DownloadDialog::finish() {
    const int status = reply_->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    const QString reason = reply_->attribute(QNetworkRequest::HttpReasonPhraseAttribute).toString().left(80);
    if (status >= 400) {
        stop(tr("The server answered “%1 %2”. Check the address.").arg(QString::number(status), reason));
    } else if (reply_->error() == QNetworkReply::OperationCanceledError) {
        stop(tr("The server stopped answering. Try again later."));
    } else if (reply_->error() == QNetworkReply::RemoteHostClosedError && !bytes_.isEmpty()) {
        stop(tr("The download was cut off before the end of the file. Try again."));
    } else if (reply_->error() != QNetworkReply::NoError) {
        stop(tr("The download failed: %1. Check the address and the connection.").arg(reply_->errorString()));
    } else if (bytes_.isEmpty()) {
        stop(tr("The server sent an empty file. Check the address."));
    } else {
        std::exchange(reply_, nullptr)->deleteLater();
        source_.embedded = std::exchange(bytes_, {});
        accept();
    }
}

void DownloadDialog::stop(const QString& message) {
    if (QNetworkReply* reply = std::exchange(reply_, nullptr)) {
        reply->disconnect(this);
        reply->abort();
        reply->deleteLater();
    }
    source_ = {};
    bytes_.clear();
    address_->setReadOnly(false);
    download_->setEnabled(true);
    progress_->hide();
    message_->setText(message);
}

} // namespace cutpoint
