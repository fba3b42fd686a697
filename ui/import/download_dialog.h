#pragma once

#include "core/experiment/experiment.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QNetworkAccessManager;
class QNetworkReply;
class QProgressBar;
class QPushButton;

namespace cutpoint {

/// Fetches a file from an http(s) address that the user types. Nothing else in Cutpoint uses the network: the result
/// holds the file's bytes and its name, not the address.
class DownloadDialog : public QDialog {
    Q_OBJECT

public:
    static constexpr qint64 usualLimit = 500'000'000;

    explicit DownloadDialog(QWidget* parent = nullptr, qint64 mostBytes = usualLimit);

    /// Once the dialog has been accepted.
    const DataSource& source() const { return source_; }

    /// Stops a download in hand.
    void reject() override;

private:
    void start();
    void receive();
    void finish();
    void stop(const QString& message);

    qint64 mostBytes_;
    QLineEdit* address_;
    QProgressBar* progress_;
    QLabel* message_;
    QPushButton* download_;
    QNetworkAccessManager* network_;
    QNetworkReply* reply_ = nullptr;
    QByteArray bytes_; ///< so far
    DataSource source_;
};

} // namespace cutpoint
