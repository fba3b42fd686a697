#include "ui/export/export_task.h"

#include "core/base/text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QTimer>

namespace cutpoint {

Exported saved(const QString& path) {
    return {Text::tr("Saved %1.").arg(quoted(QFileInfo(path).fileName()))};
}

QString fileStem(const QString& name) {
    static const QRegularExpression unsafe(R"([\s/\\:*?"<>|]+)");
    return name.section('.', 0, 0, QString::SectionSkipEmpty).left(60).replace(unsafe, "-");
}

ExportTask::ExportTask(const QString& doing, const ExportWork& work, QWidget* window)
    : QProgressDialog(doing, tr("Cancel"), 0, 0, window) {
    setWindowTitle(tr("Export"));
    setAutoReset(false);
    setMinimumDuration(400);
    setValue(0);
    connect(this, &QProgressDialog::canceled, this, &ExportTask::cancelWork);
    connect(this, &QDialog::rejected, this, &ExportTask::cancelWork);
    auto* ticker = new QTimer(this);
    connect(ticker, &QTimer::timeout, this, &ExportTask::showProgress);
    ticker->start(100);

    worker_.start(
        work,
        [this](const Exported& exported) {
            end();
            if (exported.then)
                exported.then();
            if (!exported.message.isEmpty())
                Q_EMIT succeeded(exported.message);
            Q_EMIT ended(!exported.message.isEmpty());
        },
        [this](const InputError& error) {
            end();
            Q_EMIT failed(error.message());
            Q_EMIT ended(false);
        });
}

void ExportTask::showProgress() {
    if (!worker_.busy())
        return;
    const double share = worker_.job()->progress();
    // Until there is progress to show, the bar only shows that work goes on.
    if (share > 0) {
        setMaximum(100);
        setValue(std::max(value(), static_cast<int>(100 * share)));
    }
}

void ExportTask::cancelWork() {
    if (!worker_.busy())
        return;
    worker_.cancel();
    end();
    Q_EMIT ended(false);
}

void ExportTask::end() {
    reset();
    hide();
    deleteLater();
}

} // namespace cutpoint
