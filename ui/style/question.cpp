#include "ui/style/question.h"

namespace cutpoint {

QMessageBox* ask(QWidget* parent, const QString& title, const QString& text, QMessageBox::StandardButtons buttons,
                 const std::function<void(int answer)>& answered) {
    auto* question = new QMessageBox(QMessageBox::Question, title, text, buttons | QMessageBox::Cancel, parent);
    question->setTextFormat(Qt::PlainText);
    question->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(question, &QMessageBox::finished, parent, answered);
    question->open();
    return question;
}

} // namespace cutpoint
