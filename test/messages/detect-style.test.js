import { expect, test } from 'vitest';
import { detectCommitStyle } from '../../src/messages/messages.ts';

const english = ['add the coupons', 'keep the discount', 'reject expired tokens', 'explain the rounding'];
const spanish = ['agrega los cupones', 'conserva el descuento', 'rechaza claves caducadas', 'explica el redondeo'];
const russian = [
  'Добавлены купоны для новых покупателей, которые ещё ничего не заказывали',
  'Скидка теперь сохраняется, если из корзины был удалён товар',
  'Просроченные ключи больше не принимаются при входе в систему',
  'Описано, как округляется итоговая сумма каждого заказа',
];
const typed = (type, subjects) => subjects.map((subject) => `${type}: ${subject}`);

test.each([
  ['no history', [], { language: 'en' }],
  ['one commit', ['chore: start'], { language: 'en' }],
  ['one Spanish commit', ['agrega los cupones'], {}],
  ['English', english, { language: 'en' }],
  ['Spanish', spanish, { language: 'es' }],
  ['Russian', russian, { language: 'ru' }],
  ['two languages', [...english, ...spanish], {}],
  ['a convention', typed('feat', spanish), { language: 'es', conventional: true }],
  ['a convention half kept', [...typed('feat', english), ...english], { language: 'en' }],
  ['areas that look like types', typed('parser', english), { language: 'en' }],
  [
    'extra types',
    [...typed('fix', english), 'deps: update the parser'],
    { language: 'en', conventional: true, types: ['deps'] },
  ],
  [
    'what forges and bots wrote',
    [...typed('fix', spanish), 'Initial commit', 'Update README.md', 'Bump vite from 5.0.0 to 5.1.0', 'Revert "a b"'],
    { language: 'es', conventional: true },
  ],
])('%s', async (_, subjects, style) => {
  expect(await detectCommitStyle(subjects)).toEqual(style);
});
