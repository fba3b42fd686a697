#pragma once

#include "core/base/random.h"
#include "tests/support/window_driver.h"

#include <QDir>
#include <QMap>

namespace cutpoint::test {

/// Does whatever the window allows, without waiting for it. It works on copies of some files in a folder of its own.
class RandomUser : public WindowDriver {
public:
    RandomUser(Random random, const QString& folder);

    void act();
    void closeDialogs();

    /// The files that changed although the user never named them.
    QStringList strayChanges() const;
    /// The window wants consent before it takes gigabytes. The user never gives it.
    bool isAskedForMemory() const;

    int saves = 0;
    int selections = 0;

private:
    void editAField();
    void pressAKey();
    void dragOnAPanel();
    void dragTheSlider();
    void clickAButton();
    void changeAPanel();
    void changeAPanelsOption();
    void chooseATask();
    void teach();
    void giveACommand();
    void undoOrRedo();
    void openAFile();
    void saveTheProject();
    void pinOrSelect();

    void useDialog(QWidget& dialog);
    void useMenu();
    void editAFieldOf(QWidget& form);
    void clickAButtonOf(QWidget& form);
    void dragOver(QWidget& widget);
    void answerAnyQuestion(const QList<QMessageBox::StandardButton>& answers);
    QMap<QString, QByteArray> filesOnDisk() const;

    template <class T>
    T pick(const QList<T>& choices) {
        return choices[random_.below(choices.size())];
    }
    template <class Widget>
    Widget* anyVisible(QWidget& parent);

    Random random_;
    QDir folder_;
    QMap<QString, QByteArray> files_; ///< what each file of the folder should hold
    QStringList editedLessons_;       ///< the editor saves these by itself
    QTimer menuTimer_;
};

} // namespace cutpoint::test
