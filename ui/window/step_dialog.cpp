#include "ui/window/step_dialog.h"

#include "ui/forms/file_choice.h"
#include "ui/style/widgets.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace cutpoint {
namespace {

QString lessonPath(const QString& typed) {
    return typed.endsWith(".cutlesson") ? typed : typed + ".cutlesson";
}

} // namespace

StepDialog::StepDialog(Project scene, const QString& path, QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Add this view as a step"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* file = new QLineEdit(path);
    auto* browse = new QPushButton(tr("Choose…"));
    auto* title = new QLineEdit;
    auto* text = new QPlainTextEdit;
    auto* answer = new QPlainTextEdit;
    QLabel* problem = wrappedLabel();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Add step"), QDialogButtonBox::AcceptRole);
    browse->setAutoDefault(false);
    file->setObjectName("stepFile");
    file->setAccessibleName(tr("Lesson file"));
    title->setObjectName("stepTitle");
    text->setObjectName("stepText");
    text->setPlaceholderText(
        tr("Write {accuracy}, {precision}, {recall}, {roc_auc} or {threshold} for a live figure."));
    answer->setPlaceholderText(tr("Optional. With an answer, the results stay hidden until the class has guessed."));
    text->setTabChangesFocus(true);
    answer->setTabChangesFocus(true);

    auto* form = new QFormLayout(this);
    form->addRow(tr("Lesson file"), row({file, browse}));
    form->addRow(tr("Title"), title);
    form->addRow(tr("Text or question"), text);
    form->addRow(tr("Answer"), answer);
    form->addRow(problem);
    form->addRow(buttons);
    resize(620, 380);
    title->setFocus();

    connect(browse, &QPushButton::clicked, this, [=, this] {
        askForFileToExtend(this, tr("Lesson to add to"), lessonPath(file->text()),
                           [file](const QString& chosen) { file->setText(chosen); });
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [=, this, scene = std::move(scene)] {
        const QString target = lessonPath(file->text());
        try {
            appendStep(target, {title->text(), text->toPlainText(), answer->toPlainText(), scene});
            Q_EMIT added(target);
            accept();
        } catch (const InputError& error) {
            problem->setText(error.message());
        }
    });
}

} // namespace cutpoint
