#include "ui/lessons/lesson_widgets.h"

#include "core/base/text.h"
#include "ui/lessons/lesson_player.h"
#include "ui/style/question.h"
#include "ui/style/widgets.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace cutpoint {

QLabel* headingLabel(const QString& text) {
    QLabel* label = wrappedLabel(text);
    QFont bold;
    bold.setWeight(QFont::DemiBold);
    label->setFont(bold);
    return label;
}

QPushButton* lessonButton(const QString& name, const QString& text, const std::function<void()>& onClick) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, onClick);
    return button;
}

void fitToLines(QPlainTextEdit& box, int lines) {
    box.setFixedHeight(lines * box.fontMetrics().lineSpacing() + 14);
}

void confirm(QWidget* parent, const QString& title, const QString& text, const QString& action,
             const std::function<void()>& then) {
    QMessageBox* question = ask(parent, title, text, QMessageBox::Discard, [then](int answer) {
        if (answer == QMessageBox::Discard)
            then();
    });
    question->button(QMessageBox::Discard)->setText(action);
    question->setDefaultButton(QMessageBox::Cancel);
}

void updateStepButtons(const LessonPlayer& player, QPushButton& back, QPushButton& forward, QPushButton& answer) {
    back.setEnabled(player.canGoBack());
    forward.setEnabled(player.canGoOn());
    forward.setText(player.isGuessing() ? Text::tr("Show the answer") : Text::tr("Next"));
    answer.setVisible(player.offersAnswer());
    answer.setText(player.showsAnswer() ? Text::tr("Hide the answer") : Text::tr("Show the answer"));
}

} // namespace cutpoint
