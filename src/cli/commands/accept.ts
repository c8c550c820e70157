import { ratifyCommand } from '../ratify-command.ts';

export default ratifyCommand('accepted');
