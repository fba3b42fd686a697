#include "ui/export/report_dialog.h"

#include "ui/export/export_task.h"
#include "ui/export/remembered_choices.h"
#include "ui/forms/controls.h"
#include "ui/forms/file_choice.h"
#include "ui/style/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDate>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include <array>

namespace cutpoint {

ReportDialog::ReportDialog(const QString& dataName, const std::vector<PanelState>& panels, QWidget* window)
    : QDialog(window), title_(new QLineEdit),
      date_(new QLineEdit(QLocale(QLocale::English).toString(QDate::currentDate(), "d MMMM yyyy"))),
      form_(makeComboBox({"form", tr("Form"), tr("One page says in plain words what the model does and misses.")})),
      format_(makeComboBox({"format", tr("Format"), tr("A word processor can open the HTML file, tables and all.")})) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Report"));
    identify(title_, {"title", tr("Title"), tr("Stands at the top of the first page.")});
    title_->setPlaceholderText(usualReportTitle(dataName, panels));
    identify(date_, {"date", tr("Date"), tr("Is printed under the title as it is typed. Clear it for none.")});
    form_->addItems({tr("The full report"), tr("One page, for someone who decides")});
    format_->addItems({"PDF", "HTML"});

    auto* layout = new QFormLayout(this);
    for (QWidget* control : std::array<QWidget*, 4>{title_, date_, form_, format_})
        layout->addRow(control->accessibleName(), control);
    auto* ticks = new QGridLayout;
    for (const Choice& section : reportSectionChoices()) {
        sections_ << makeTickBox({section.name, section.label}, true);
        ticks->addWidget(sections_.last(), ticks->count() / 2, ticks->count() % 2);
    }
    layout->addRow(tr("Sections"), ticks);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(makeButton({"cancel", tr("Cancel")}, [this] { reject(); }));
    QPushButton* saveButton = makeButton({"save", tr("Save…")}, [this, dataName] { save(dataName); });
    buttons->addWidget(saveButton);
    layout->addRow(buttons);
    saveButton->setDefault(true);
    setMinimumWidth(36 * screenTheme().textSize);

    restoreChoices("report", rememberedControls());
    connect(form_, &QComboBox::activated, this, &ReportDialog::followForm);
    followForm();
}

ReportOptions ReportDialog::options() const {
    ReportOptions chosen{title_->text().trimmed(), date_->text().trimmed(), form_->currentIndex() == 1};
    for (qsizetype section = 0; section < sections_.size(); ++section)
        if (!sections_[section]->isChecked())
            chosen.omitted << static_cast<ReportSection>(section);
    return chosen;
}

QList<QWidget*> ReportDialog::rememberedControls() const {
    return QList<QWidget*>(sections_.begin(), sections_.end()) << form_ << format_;
}

void ReportDialog::followForm() {
    for (QCheckBox* section : std::as_const(sections_))
        section->setEnabled(!options().onePage);
}

void ReportDialog::save(const QString& dataName) {
    const QString name =
        fileStem(dataName) + (options().onePage ? "-summary." : "-report.") + format_->currentText().toLower();
    askForFileToSave(this, tr("Save the report"), name, [this](const QString& path) {
        rememberChoices("report", rememberedControls());
        accept();
        Q_EMIT requested(options(), path);
    });
}

} // namespace cutpoint
