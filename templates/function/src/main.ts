#!/usr/bin/env node
import { main } from 'krm-truce/sdk';

void main(import('./function'));
