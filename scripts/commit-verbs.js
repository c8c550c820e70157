/**
 * The verbs of making changes, which are far commoner in commits than in the table's sources. Where a language has
 * `endings`, they turn an infinitive into the forms that subjects use ("ajusto", "validando"); other forms are listed.
 */
export const COMMIT_VERBS = {
  en: {
    verbs: `add adds added adjust allow avoid bump change clean cleanup convert create delete deprecate disable drop
      enable ensure extract fix fixes fixed handle implement improve introduce make migrate move optimize prevent
      refactor remove rename reorder replace revert reword rework rewrite simplify support tidy tweak update upgrade`,
  },
  es: {
    verbs: `actualizar adaptar agregar ajustar añadir arreglar borrar cambiar configurar corregir corrige corrijo
      corrigiendo crear desactivar documentar eliminar extraer habilitar implementar incluir incluye incorporar
      instalar integrar limpiar mejorar migrar modificar mover mueve muevo optimizar quitar reemplazar refactorizar
      remover remueve remuevo renombrar reparar resolver resuelve revertir revierte separar simplificar solucionar
      subir terminar testear traducir unificar usar validar`,
    endings: {
      ar: 'o a an é ó amos ando ado ada ados adas',
      er: 'o e iendo ido ida idos',
      ir: 'o e imos iendo ido ida idos',
    },
  },
  pt: {
    verbs: `adicionar ajustar alterar apagar arrumar atualizar configurar consertar corrigir criar desabilitar
      documentar excluir exclui implementar incluir inclui instalar integrar limpar melhorar migrar modificar mudar
      otimizar refatorar remover renomear resolver retirar reverter simplificar substituir traduzir trocar validar`,
    endings: { ar: 'o a ei ando ado ada ados adas', er: 'o e endo ido ida idos', ir: 'e indo ido ida idos' },
  },
  fr: {
    verbs: `actualiser adapter ajout ajouter ajuster améliorer corriger créer déplacer désactiver documenter enlever
      enlève factoriser harmoniser implémenter migrer modifier nettoyer nettoie optimiser refactoriser refonte
      remplacer renommer réparer retirer simplifier supprimer utiliser`,
    endings: { er: 'e é ée és ées age' },
  },
  de: {
    verbs: `aktualisieren anpassen angepasst anpassung anpassungen aufgeräumt beheben behebt behoben entfernen entfernt
      ergänzen ergänzt ersetzen ersetzt erstellt erweitert geändert gefixt gelöscht hinzufügen hinzugefügt
      implementieren korrigieren optimieren überarbeitet umbenannt verbessern verbessert vereinfacht verschoben`,
    endings: { ieren: 'iere iert ierung' },
  },
  it: {
    verbs: `aggiornare aggiungere aggiungi aggiunge aggiunto aggiunta aggiunti cambiare correggere corregge corretto
      corretta creare eliminare gestire implementare inserire migliorare modificare ottimizzare pulizia rimuovere
      rimuove rimosso rimossa rinominare risolto semplificare sistemare sostituire spostare tradurre`,
    endings: { are: 'o a ato ata ati ate ando', ire: 'ito ita iti ite' },
  },
};
